name: preflite
build:
  cmake: zephyr
  kconfig: zephyr/Kconfig
samples:
  - samples
