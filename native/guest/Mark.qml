import QtQuick

// A brief outline on what an agent touched. It is no part of the page, so the page cannot see or fake it.
Rectangle {
    id: mark
    // Drawing waits until the action is over, and a burst of actions draws once.
    readonly property int delayMs: 40
    readonly property int lastsMs: 700
    readonly property int gap: 3
    property var next

    function show(view: Item, box: rect) {
        next = view.mapToItem(parent, box.x * view.width, box.y * view.height, box.width * view.width, box.height * view.height)
        appear.restart()
    }

    function clear() {
        appear.stop()
        visible = false
    }

    visible: false
    color: "#22f97316"
    border { color: "#f97316"; width: 2 }
    radius: 5

    Timer {
        id: appear
        interval: mark.delayMs
        onTriggered: {
            const { x, y, width, height } = mark.next
            const gap = mark.gap
            Object.assign(mark, { x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap, visible: true })
            vanish.restart()
        }
    }
    Timer { id: vanish; interval: mark.lastsMs; onTriggered: mark.visible = false }
}
