"""A working model of the few parts of Cocoa that the game uses, under the names that pyglet gives them."""

import gc
import weakref
from types import SimpleNamespace

NSKeyDown = 10
get_NSString = get_selector = cfstring_to_string = str
_subclasses = weakref.WeakValueDictionary()  # In pyglet, a class that is collected takes its methods with it.


class NSApplication:
    event = None

    @classmethod
    def sharedApplication(cls):
        return SimpleNamespace(currentEvent=lambda: cls.event, requestUserAttention_=lambda _: None)

    @classmethod
    def key_down(cls, code, text):
        cls.event = SimpleNamespace(
            type=lambda: NSKeyDown, keyCode=lambda: code, charactersIgnoringModifiers=lambda: text
        )


class NSNotificationCenter:
    _observers = ()

    @classmethod
    def defaultCenter(cls):
        return cls

    @classmethod
    def addObserver_selector_name_object_(cls, observer, selector, name, _sender):
        cls._observers += ((observer, selector, name),)

    @classmethod
    def post(cls, posted):
        gc.collect()
        for observer, selector, name in cls._observers:
            if name == posted:
                _subclasses[observer.kind].methods[selector](observer, posted)


class _Activity:
    def __init__(self, options):
        self.options, self.owners = options, 0

    def retain(self):
        self.owners += 1
        return self

    def release(self):
        self.owners -= 1


class NSProcessInfo:
    _USER_INITIATED = 0x00EFFFFF
    _activities = ()

    @classmethod
    def processInfo(cls):
        return cls

    @classmethod
    def beginActivityWithOptions_reason_(cls, options, _reason):
        cls._activities += (_Activity(options),)
        return cls._activities[-1]

    @classmethod
    def endActivity_(cls, activity):
        cls._activities = tuple(other for other in cls._activities if other is not activity)

    @classmethod
    def may_nap(cls):
        """An activity that nobody retains ends with the event that began it."""
        return not any(
            one.owners and one.options & cls._USER_INITIATED == cls._USER_INITIATED for one in cls._activities
        )


class NSWindow:
    """Frames are (x, y, width, height) in points, up from the bottom left corner of the main display."""

    def __init__(self, frame, displays):
        self._frame, self._displays = frame, displays

    def frame(self):
        return self._frame

    def setFrame_display_(self, frame, _redraw):
        self._frame = frame

    def screen(self):
        middle = self._frame[0] + self._frame[2] / 2
        return next((one for one in self._displays if 0 <= middle - one.frame()[0] < one.frame()[2]), None)


class NSScreen:
    def __init__(self, number, frame):
        self.frame = lambda: frame
        facts = {"NSScreenNumber": SimpleNamespace(intValue=lambda: number)}
        self.deviceDescription = lambda: SimpleNamespace(objectForKey_=facts.get)


class ObjCSubclass:
    def __init__(self, _base, name):
        self.methods, _subclasses[name] = {}, self

    def method(self, _encoding):
        return lambda function: self.methods.update({function.__name__.replace("_", ":"): function})


def ObjCClass(name):
    if name in _subclasses:
        return SimpleNamespace(alloc=lambda: SimpleNamespace(init=lambda: SimpleNamespace(kind=name)))
    return globals()[name]
