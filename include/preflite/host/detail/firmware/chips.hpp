// The family of a processor, from the name of its chip or its board.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_CHIPS_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_CHIPS_HPP_

#include <string>
#include <string_view>

#include "../../tflm_target.hpp"
#include "project_files.hpp"

namespace preflite {
namespace host {
namespace detail {

struct ChipNames {
  Cpu cpu;
  std::string_view patterns;  // Of letters and digits alone. The first row that matches counts.
};

inline constexpr ChipNames kChipNames[] = {
    {Cpu::kEsp32S3, "*esp32s3* *nanoesp32* m5stack*s3* um*s3 lilygo*s3*"},
    {Cpu::kEsp32P4, "*esp32p4*"},
    {Cpu::kEsp32,
     "esp32 *esp32s2* *esp32c2* *esp32c3* *esp32c5* *esp32c6* *esp32h2* esp32dev* esp32cam* "
     "esp32doit* "
     "esp32thing* espwroverkit node32s nodemcu32s lolin32* lolind32* featheresp32 m5stackcoreesp32 "
     "m5stackcore2 m5stickc tinypico pico32"},
    {Cpu::kCortexM55,
     "*cortexm55* *cortexm52* *cortexm85* *stm32n6* nucleon6* *an547* *corstone3* *m55m1*"},
    {Cpu::kCortexM4,
     "*cortexm4* *cortexm7* *cortexm33* *cortexm35* *nrf52* *nrf53* *nrf54* *nrf91* nano33ble* "
     "arduinonano33ble* rp2350* pico2 pico2w rpipico2* *samd51* *apollo3* teensy31 teensy35 "
     "teensy36 "
     "teensy4* portentah7* *stm32f3* *stm32f4* *stm32f7* *stm32g4* *stm32h5* *stm32h7* *stm32l4* "
     "*stm32l5* *stm32u5* nucleof3* nucleof4* nucleof7* nucleog4* nucleoh5* nucleoh7* nucleol4* "
     "nucleol5* nucleou5* discof4* discof7* discoh7* discol4* blackpillf4*"},
    {Cpu::kCortexM3,
     "*cortexm0* *cortexm1 *cortexm23* *cortexm3* *nrf51* *rp2040* pico picow rpipico rpipicow "
     "*samd21* "
     "nano33iot *stm32c0* *stm32f0* *stm32f1* *stm32f2* *stm32g0* *stm32l0* *stm32l1* nucleof0* "
     "nucleof1* nucleof2* nucleog0* nucleol0* nucleol1* bluepillf1*"},
    {Cpu::kRiscv32, "qemuriscv32"},
};

// Unstated if the name is not known.
inline Cpu cpu_of_chip(std::string_view name) {
  const std::string plain = folded(name.substr(0, 80));
  for (const ChipNames& row : kChipNames) {
    if (matches_any(plain, row.patterns)) return row.cpu;
  }
  return Cpu::kUnstated;
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_CHIPS_HPP_
