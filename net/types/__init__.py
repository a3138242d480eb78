"""The values that cross the boundaries of `net`: all that the client needs besides `net.connect`."""
