"""Serves installed pages on loopback."""

import mimetypes

# Whatever else these pages name, a font or a tracker, is never fetched.
OWN_SERVER_ONLY = {"content-security-policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"}


def serve_folder(site, folder):
    def send(file):
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return lambda request: request.reply(file.read_bytes(), kind=kind, headers=OWN_SERVER_ONLY)

    for file in folder.rglob("*.*"):
        site.route(f"/{file.relative_to(folder).as_posix()}", send(file))
