"""Whether a daemon is running. It holds a lock for as long as it lives."""

import fcntl

from revolved.places import Places


def daemon_is_running(places: Places) -> bool:
    try:
        with open(places.data / "daemon.lock", "rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    except OSError:
        return False
    return False
