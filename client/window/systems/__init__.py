"""What differs between X11, Windows and macOS. Only these modules use pyglet's private parts."""
