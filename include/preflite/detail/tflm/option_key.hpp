// The key of an option that holds a whole number, an enum or a bool. It fits a register, so all
// such options share one reader, where each FieldKey would have its own.
#ifndef PREFLITE_DETAIL_TFLM_OPTION_KEY_HPP_
#define PREFLITE_DETAIL_TFLM_OPTION_KEY_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../field_key.hpp"
#include "../wire/place.hpp"
#include "int.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class OptionKey {
 public:
  template <size_t kRow>
  PREFLITE_INLINE constexpr OptionKey(FieldKey<kRow> /*key*/)
      : tag_(Facts<kRow>::kTag),
        slot_(RowFacts<kRow>::kSlot),
        fallback_(RowFacts<kRow>::kFallback),
        is_byte_(Facts<kRow>::kNumber != Number::kInt32),
        is_bool_(Facts<kRow>::kNumber == Number::kBool),
        row_(kRow) {}

  constexpr int32_t row() const { return static_cast<int32_t>(row_); }

  // Of its table, in the first union.
  constexpr uint32_t tag() const { return tag_; }

  // `options` must be of its table.
  constexpr Int value_in(const uint8_t* options) const {
    if (place::offset_of(options, slot_) == 0) return static_cast<int32_t>(fallback_);
    if (!is_byte_) return static_cast<int32_t>(place::word_of(options, slot_));
    // The schema's enums are signed.
    const auto byte = static_cast<int8_t>(place::byte_of(options, slot_));
    return is_bool_ && byte != 0 ? 1 : byte;
  }

 private:
  using OptionsKey = decltype(PREFLITE_KEY(Operator, builtin_options));

  template <size_t kRow>
  struct Facts {
    static constexpr uint32_t kTag = tag_for(OptionsKey(), FieldKey<kRow>());
    static constexpr Number kNumber = row_at(kRow).number;
    static_assert(kTag != 0 && RowFacts<kRow>::kForm == Form::kNumber &&
                      (kNumber == Number::kInt32 || kNumber == Number::kInt8 ||
                       kNumber == Number::kBool),
                  "the key must be of a whole number among the first union's options");
    static_assert(RowFacts<kRow>::kSlot < 16 && RowFacts<kRow>::kFallback >= 0 &&
                      RowFacts<kRow>::kFallback < 4 && kRow < 1024,
                  "widen the members");
  };

  uint32_t tag_ : 8;
  uint32_t slot_ : 4;
  uint32_t fallback_ : 2;
  uint32_t is_byte_ : 1;
  uint32_t is_bool_ : 1;
  uint32_t row_ : 10;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_OPTION_KEY_HPP_
