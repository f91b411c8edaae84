import QtQuick
import QtWebEngine

// One untrusted page.
WebEngineView {
    id: guest
    required property var host
    required property int number
    required property bool forFiles
    property var pendingDialog

    function mark(box: rect) {}
    function report() { host.changed(number, title, loading ? Math.min(loadProgress, 99) : 100, canGoBack, canGoForward) }

    settings.focusOnNavigationEnabled: false
    settings.javascriptCanAccessClipboard: false
    settings.localContentCanAccessFileUrls: false
    settings.navigateOnDropEnabled: false
    settings.pdfViewerEnabled: forFiles
    settings.pluginsEnabled: forFiles
    settings.unknownUrlSchemePolicy: WebEngineSettings.DisallowUnknownUrlSchemes

    onTitleChanged: Qt.callLater(report)
    onLoadProgressChanged: Qt.callLater(report)
    onLoadingChanged: Qt.callLater(report)
    onCanGoBackChanged: Qt.callLater(report)
    onCanGoForwardChanged: Qt.callLater(report)
    onWindowCloseRequested: host.closedItself(number)
    onNavigationRequested: request => { if (!host.mayLoad(number, request.url, request.isMainFrame)) request.reject() }
    onPermissionRequested: permission => permission.deny()
    onCertificateError: error => error.rejectCertificate()
    // Handling these keeps the page's console out of our error stream.
    onJavaScriptConsoleMessage: {}
    // Accepting suppresses Qt's dialog, and leaves the answer to Page.handleJavaScriptDialog.
    onJavaScriptDialogRequested: request => { request.accepted = true; pendingDialog = request }
}
