import QtQuick
import QtWebEngine

// Holds every guest view, stacked. Those behind the front one keep running, so that agents can use them.
Item {
    id: stage
    required property var host
    property int front
    // Views are as tall as this whatever is in front of them. Only the `fitted` one follows the stage.
    property real usualHeight
    property int fitted
    property var layoutWidths: ({})
    property color backdrop: "#eef0f4"
    property var views: ({})

    function makeProfile(storagePath: string): var {
        const stored = {
            storageName: "shell-bridge",
            persistentStoragePath: storagePath,
            cachePath: storagePath + "/cache",
            persistentCookiesPolicy: WebEngineProfile.ForcePersistentCookies,
        }
        return profileMaker.createObject(stage, storagePath ? stored : {})
    }

    function profileOf(prototype: var): var { return prototype.instance() }
    function numberOf(download: var): int { return download.view?.number ?? 0 }

    function open(number: int, profile: WebEngineProfile, forFiles: bool): var {
        return views[number] = guestMaker.createObject(stage, { number, profile, forFiles, host })
    }

    function view(number: int): var { return views[number] ?? null }
    function forget(number: int) { delete views[number] }
    function mark(number: int, box: rect) { if (number === front && views[number]) outline.show(views[number], box) }

    // What the user is typing must go neither to a hidden page nor to one that an agent brought forward.
    onFrontChanged: { outline.clear(); keyboardRest.forceActiveFocus() }

    Item { id: keyboardRest }
    Rectangle {
        z: 1
        anchors.fill: parent
        color: stage.backdrop
        MouseArea { anchors.fill: parent; acceptedButtons: Qt.AllButtons; hoverEnabled: true; onWheel: {} }
    }
    Mark { id: outline; z: 3 }

    Component { id: profileMaker; WebEngineProfilePrototype {} }

    Component {
        id: guestMaker
        Guest {
            readonly property real room: number === stage.fitted ? stage.height : stage.usualHeight
            z: number === stage.front ? 2 : 0
            width: stage.layoutWidths[number] ?? stage.width
            height: Math.round(room * Math.max(1, width / stage.width))
            scale: Math.min(1, stage.width / width)
            x: Math.round((stage.width - width * scale) / 2)
            transformOrigin: Item.TopLeft
            onUrlChanged: if (number === stage.front) outline.clear()
            onNewWindowRequested: request => {
                if (!request.userInitiated) return
                const popup = stage.open(host.nextPopup(), profile, false)
                request.openIn(popup)
                host.opened(popup.number, popup.devToolsId, number)
            }
        }
    }
}
