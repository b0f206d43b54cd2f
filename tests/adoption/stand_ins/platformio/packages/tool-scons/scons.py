"""Starts the SCons that is installed beside PlatformIO, which would else download its own."""

import SCons.Script

SCons.Script.main()
