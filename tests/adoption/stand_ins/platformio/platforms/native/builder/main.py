"""A PlatformIO platform that builds a program with this machine's g++."""

from SCons.Script import Default, DefaultEnvironment

environment = DefaultEnvironment()
environment.Replace(CC="gcc", CXX="g++")
Default(environment.BuildProgram())
