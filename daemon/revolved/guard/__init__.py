"""The Claude Code hook that refuses a call which would break a rule."""
