import QtQuick
import QtWebEngine

// Holds every guest view, stacked. Those behind the front one keep running, so that agents can use them.
Rectangle {
    id: stage
    required property var host
    property int front
    property var layoutWidths: ({})
    property var views: ({})

    function makeProfile(storagePath: string): var {
        const stored = { storageName: "shell-bridge", persistentStoragePath: storagePath, cachePath: storagePath + "/cache" }
        return profileMaker.createObject(stage, storagePath ? stored : {})
    }

    function profileOf(prototype: var): var { return prototype.instance() }

    function open(number: int, profile: WebEngineProfile, forFiles: bool): var {
        return views[number] = guestMaker.createObject(stage, { number, profile, forFiles, host })
    }

    function close(number: int) {
        views[number]?.destroy()
        delete views[number]
    }

    function mark(number: int, box: rect) { views[number]?.mark(box) }

    Component { id: profileMaker; WebEngineProfilePrototype {} }

    Component {
        id: guestMaker
        Guest {
            readonly property real layoutWidth: stage.layoutWidths[number] ?? stage.width
            z: number === stage.front ? 1 : 0
            width: layoutWidth
            height: stage.height / scale
            scale: Math.min(1, stage.width / layoutWidth)
            x: (stage.width - width * scale) / 2
            transformOrigin: Item.TopLeft
            onNewWindowRequested: request => {
                if (!request.userInitiated) return
                const popup = stage.open(host.nextPopup(), profile, false)
                request.openIn(popup)
                host.opened(popup.number, popup.devToolsId, number)
            }
        }
    }
}
