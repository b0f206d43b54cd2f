# cmake --toolchain examples/cortex_m/toolchain.cmake -DCPU=cortex-m0plus (or cortex-m4)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CPU cortex-m4 CACHE STRING "The processor to build for")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CPU)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_CXX_FLAGS_INIT
    "-mcpu=${CPU} -mthumb -Os -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "--specs=nano.specs --specs=rdimon.specs -nostartfiles -Wl,--gc-sections \
     -T \"${CMAKE_CURRENT_LIST_DIR}/image.ld\"")
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/qemu;${CPU}")
set(CORTEX_M_STARTUP "${CMAKE_CURRENT_LIST_DIR}/startup.cc")
