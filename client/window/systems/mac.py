"""macOS."""

import subprocess
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyglet
from pyglet.window import key as keys

from client.window.systems.system import CLIPBOARD_PATIENCE, LETTERS, TURKISH_I, System

# Cocoa's key codes, which name places, by what a US keyboard has there.
_US_KEYS = dict(enumerate("asdfhgzxcv bqweryt123465 97 80 ou ip lj k    nm"))
# Greek and Hebrew have punctuation on keys whose caps also show a Latin letter.
_PUNCTUATION_ON_LETTERS = {"q": (keys.SEMICOLON, keys.SLASH), "w": (keys.APOSTROPHE,)}
_NS_INFORMATIONAL_REQUEST = 10
_NS_USER_INITIATED_ACTIVITY = 0x00EFFFFF  # The kind that allows sleep, which is `Awake`'s business.
_OBSERVER = "CosmicConquestObserver"
_TIMER = 1 / 120  # Twice the frame rate, so that no frame just misses its tick.


class Mac(System):
    text_comes_first = True
    command_modifier = keys.MOD_COMMAND
    wheel_up = -1  # pyglet negates the wheel as it does the pointer's movement.

    def __init__(self, window: Any) -> None:
        super().__init__(window)
        self._cocoa: Any = import_module("pyglet.libs.darwin.cocoapy")
        self._application = self._cocoa.ObjCClass("NSApplication").sharedApplication()
        self._points = 0, 0  # The window's size before it filled the screen.
        self._frame: Any = None  # Its place then.
        self._activity: Any = None
        # Kept, since it owns the C function that Cocoa will call.
        self._observer_class = self._cocoa.ObjCSubclass("NSObject", _OBSERVER)
        self._observer = self._observe_quitting(lambda: window.app.close())

    def click_time(self) -> float:
        return float(self._application.currentEvent().timestamp())

    def clipboard(self) -> str | None:
        # In a process of its own, since a call to the pasteboard cannot be given up.
        try:
            pasted = subprocess.run(
                ["/usr/bin/pbpaste"], env={"LANG": "en_US.UTF-8"}, capture_output=True, timeout=CLIPBOARD_PATIENCE
            )
        except subprocess.TimeoutExpired:
            return None
        return pasted.stdout.decode(errors="replace")

    def set_urgent(self, urgent: bool) -> None:
        if urgent:
            self._application.requestUserAttention_(_NS_INFORMATIONAL_REQUEST)

    def shortcut_symbol(self, symbol: int | None) -> int | None:
        """pyglet goes by the character typed, and gives None for one outside ASCII."""
        event = self._application.currentEvent()
        if symbol in LETTERS or not event or event.type() != self._cocoa.NSKeyDown:
            return symbol
        if self._cocoa.cfstring_to_string(event.charactersIgnoringModifiers()) in TURKISH_I:
            return keys.I
        cap = _US_KEYS.get(event.keyCode(), " ")
        if cap.isdigit() or (cap.isalpha() and symbol in (None, *_PUNCTUATION_ON_LETTERS.get(cap, ()))):
            return ord(cap)
        return symbol

    def fill_screen(self, wanted: bool) -> None:
        """pyglet places its new window as if all displays were equally high, and doubles its size on a Retina one."""
        window = self._window
        window._screen = monitor = self._monitor()
        if wanted:
            self._points = round(window.width / window.scale), round(window.height / window.scale)
            self._frame, frame = window._nswindow.frame(), monitor.get_nsscreen().frame()
            window.set_fullscreen(True)
        else:
            frame = self._frame
            window.set_fullscreen(False, width=self._points[0], height=self._points[1])
        window._nswindow.setFrame_display_(frame, True)

    def stay_alert(self, wanted: bool) -> None:
        """App Nap would delay a covered window's heartbeats. Only the process itself can hold it off."""
        if wanted == (self._activity is not None):
            return
        process = self._cocoa.ObjCClass("NSProcessInfo").processInfo()
        if wanted:
            reason = self._cocoa.get_NSString("A game is on")
            self._activity = process.beginActivityWithOptions_reason_(_NS_USER_INITIATED_ACTIVITY, reason).retain()
        else:
            activity, self._activity = self._activity, None
            process.endActivity_(activity)
            activity.release()

    def run(self) -> None:
        """On an M1 pyglet's loop is a Cocoa timer, which without an interval fires every 0.1 ms."""
        # An interval also schedules redrawing, which the window does itself.
        pyglet.clock.schedule_once(lambda _: pyglet.clock.unschedule(pyglet.app.event_loop._redraw_windows), 0)
        pyglet.app.run(_TIMER)

    def _monitor(self) -> Any:
        """The one that shows most of the window."""
        display, shown_on = self._window.display, self._window._nswindow.screen()
        key = self._cocoa.get_NSString("NSScreenNumber")
        number = shown_on and shown_on.deviceDescription().objectForKey_(key).intValue()
        screens = {screen.get_display_id(): screen for screen in display.get_screens()}
        return screens.get(number) or display.get_default_screen()

    def _observe_quitting(self, close: Callable[[], None]) -> Any:
        """Command+Q, the Dock and logging out all end the process without returning from `run`."""
        cocoa = self._cocoa

        def willTerminate_(observer: object, notification: object) -> None:
            close()

        self._observer_class.method("v@")(willTerminate_)
        observer = cocoa.ObjCClass(_OBSERVER).alloc().init()
        cocoa.ObjCClass("NSNotificationCenter").defaultCenter().addObserver_selector_name_object_(
            observer,
            cocoa.get_selector("willTerminate:"),
            cocoa.get_NSString("NSApplicationWillTerminateNotification"),
            None,
        )
        return observer
