/* Fits QEMU's microbit (Cortex-M0, with its flash raised to 1 MB) and mps2-an386 (Cortex-M4). */
MEMORY {
  FLASH (rx) : ORIGIN = 0, LENGTH = 1M
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
ENTRY(on_reset)
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > FLASH
  .ARM.exidx : { *(.ARM.exidx*) } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data*) data_end = .; } > RAM AT > FLASH
  .bss : ALIGN(4) { bss_start = .; *(.bss*) *(COMMON) bss_end = .; } > RAM
  data_load = LOADADDR(.data);
  end = ALIGN(8);
  stack_top = ORIGIN(RAM) + LENGTH(RAM);
}
