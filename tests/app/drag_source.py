"""A window that offers the files in its arguments for dragging, as a file manager does."""
import sys

import gi

gi.require_versions({"Gtk": "4.0", "Gdk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

addresses = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(addresses.encode()))
window = Gtk.Window(title="Drag Source", decorated=False, default_width=80, default_height=80)
window.add_controller(Gtk.DragSource(content=content, actions=Gdk.DragAction.COPY))
window.present()
GLib.MainLoop().run()
