import QtQuick
import QtWebEngine

// One untrusted page. It may show nothing of its own outside this rectangle: `host` answers all that it asks.
WebEngineView {
    id: guest
    required property var host
    required property int number
    required property bool forFiles

    readonly property int reportMs: 50
    readonly property int slowLoadMs: 150
    property bool slowLoad
    property var pendingDialog
    property var pendingChoice
    readonly property int progress: slowLoad ? Math.min(loadProgress, 99) : 100

    function perform(action: string) { triggerWebAction(WebEngineView[action]) }
    function find(text: string, backward: bool) { findText(text, backward ? WebEngineView.FindBackward : 0) }

    settings.autoLoadIconsForPage: false
    settings.defaultTextEncoding: "utf-8"
    settings.focusOnNavigationEnabled: false
    settings.javascriptCanAccessClipboard: false
    settings.localContentCanAccessFileUrls: false
    settings.navigateOnDropEnabled: false
    settings.pdfViewerEnabled: forFiles
    settings.pluginsEnabled: forFiles
    settings.unknownUrlSchemePolicy: WebEngineSettings.DisallowUnknownUrlSchemes

    Timer {
        id: report
        interval: guest.reportMs
        onTriggered: guest.host.changed(guest.number, guest.title, guest.progress, guest.canGoBack, guest.canGoForward)
    }
    Timer { interval: guest.slowLoadMs; running: guest.loading && !guest.slowLoad; onTriggered: guest.slowLoad = true }

    onTitleChanged: report.start()
    onProgressChanged: report.start()
    onCanGoBackChanged: report.start()
    onCanGoForwardChanged: report.start()
    onLoadingChanged: slowLoad = slowLoad && loading
    onZoomFactorChanged: host.zoomed(number, zoomFactor)
    onFindTextFinished: result => host.found(number, result.activeMatch, result.numberOfMatches)
    onWindowCloseRequested: host.closedItself(number)
    onNavigationRequested: request => {
        if (!host.mayLoad(number, request.url, request.isMainFrame, forFiles)) request.reject()
    }

    onPermissionRequested: permission => permission.deny()
    onCertificateError: error => error.rejectCertificate()
    onDesktopMediaRequested: request => request.cancel()
    onFileSystemAccessRequested: request => request.reject()
    onRegisterProtocolHandlerRequested: request => request.reject()
    onSelectClientCertificate: selection => selection.selectNone()
    onWebAuthUxRequested: request => request.cancel()
    // Handling this keeps the page's console out of our error stream.
    onJavaScriptConsoleMessage: {}

    // Accepting a request suppresses Qt's own dialog. This one is answered by Page.handleJavaScriptDialog.
    onJavaScriptDialogRequested: request => { request.accepted = true; pendingDialog = request }
    onAuthenticationDialogRequested: request => {
        request.accepted = true
        const proxy = request.type === AuthenticationDialogRequest.AuthenticationTypeProxy ? request.proxyHost : ""
        const [user, password] = host.signIn.credentials(number, request.url, proxy)
        if (user === undefined) request.dialogReject()
        else request.dialogAccept(user, password)
    }
    onFileDialogRequested: request => {
        request.accepted = true
        const kind = {
            [FileDialogRequest.FileModeOpen]: "ExistingFile",
            [FileDialogRequest.FileModeOpenMultiple]: "ExistingFiles",
            [FileDialogRequest.FileModeUploadFolder]: "Directory",
        }[request.mode]
        if (!kind || !host.popups.chooseFiles(number, kind, request.acceptedMimeTypes)) request.dialogReject()
        else pendingChoice = request
    }
    onColorDialogRequested: request => {
        request.accepted = true
        if (host.popups.chooseColour(number, request.color)) pendingChoice = request
        else request.dialogReject()
    }
    onContextMenuRequested: request => {
        request.accepted = true
        const image = request.mediaType === ContextMenuRequest.MediaTypeImage
        host.popups.showMenu(number, request.isContentEditable, !!request.selectedText, !!`${request.linkUrl}`, image)
    }
    onTooltipRequested: request => {
        request.accepted = true
        host.popups.showTip(number, request.type === TooltipRequest.Show ? request.text : "")
    }

    function choose(choice: var) {
        if (choice) pendingChoice?.dialogAccept(choice)
        else pendingChoice?.dialogReject()
        pendingChoice = undefined
    }
}
