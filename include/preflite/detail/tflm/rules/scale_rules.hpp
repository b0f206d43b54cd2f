// Statements about scales and zero points. Each holds for an operand that is not quantized.
#ifndef PREFLITE_DETAIL_TFLM_RULES_SCALE_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_SCALE_RULES_HPP_

#include <stdint.h>

#include "../real_numbers.hpp"
#include "shape_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class ScaleRules : public ShapeRules {
 public:
  using ShapeRules::ShapeRules;

  // The kernel computes with the one scale of each of its first inputs, and of its output.
  constexpr void needs_scales(Int inputs = 1) {
    for (int32_t at = 0; at < inputs; ++at) needs_scale(input(at));
    needs_scale(output(0));
  }

  constexpr void needs_scale(Operand operand, TypeSet types = kQuantized) {
    if (!is(operand, types)) return;
    needs_sound_scales(operand, 1);
    needs_zero_point(operand, stored_range(type(operand)), kDoubtful);
    const Words scales = scale_bits(operand);
    bool varies = false;
    for (const int32_t bits : scales) varies = varies || bits != *scales.begin();
    if (!varies) return;
    const Int count = scale_count(operand);
    // TFLM goes by the first scale. Only a constant can have been written by the others.
    const bool is_meant = is_constant(operand) && count == size(operand, scale_axis(operand));
    report(Rule::kScaleCount, is_meant ? kWrongNumbers : kDoubtful, operand, count, 1);
  }

  // Some kernels read a zero point without checking that there is one, and so does firmware.
  constexpr void needs_zero_point_with_scale(Operand operand) {
    const bool has_scale = tensor(operand).stored_scales().size() != 0;
    if (is(operand, kQuantized) && has_scale)
      needs(scale_count(operand) != 0, Rule::kLoneScale, operand, kDoubtful);
  }

  constexpr void needs_no_scale(Operand operand) {
    needs(scale_count(operand) == 0, Rule::kUnwantedScale, operand);
  }

  // Weights have one scale, or one for each place along `axis`. TFLM only checks that the axis
  // that the file names is as long.
  constexpr void needs_channel_scales(Operand operand, Int axis) {
    if (!is(operand, kI4 | kI8)) return;
    const Int count = scale_count(operand);
    needs_sound_scales(operand, count);
    if (count <= 1 || has_error_on(kOfShapes)) return;
    if (count != size(operand, axis))
      report(Rule::kScaleCount, kFails, operand, count, size(operand, axis));
    const Int named = scale_axis(operand);
    const bool is_as_long = named >= 0 && size(operand, named) == count;
    if (named != axis)
      report(Rule::kScaleAxis, is_as_long ? kDoubtful : kFails, operand, named, axis);
  }

  constexpr void needs_zero_point(Operand operand, Range wanted, Effect effect = kFails) {
    if (has(operand) && !is(operand, kF32) && !wanted.has(zero_point(operand)))
      report(Rule::kZeroPoint, effect, operand, zero_point(operand), wanted);
  }

  // Each operand of this type has its zero point in the range.
  constexpr void needs_zero_points(TypeSet types, Range wanted, Effect effect = kFails) {
    for (int32_t at = 0; at < operand_count(); ++at) {
      if (is(operand_at(at), types)) needs_zero_point(operand_at(at), wanted, effect);
    }
  }

  // `tolerance` is a share of the wanted scale.
  constexpr void needs_fixed_scale(Operand operand, double wanted, double tolerance = 0,
                                   Effect effect = kFails) {
    if (is(operand, kQuantized) && !is_within(scale(operand), wanted, wanted * tolerance))
      tell_reals(report(Rule::kFixedScale, effect, operand), scale(operand), wanted, wanted);
  }

  // The kernel writes the operand in this quantization, and never reads the one that it has.
  constexpr void assumes_quantization(Operand operand, double assumed, Int zero) {
    if (!is(operand, kQuantized) || drift(operand, assumed, zero, kAnyReal) <= 1) return;
    needs_fixed_scale(operand, assumed, 0, kWrongNumbers);
    needs_zero_point(operand, zero, kWrongNumbers);
  }

  constexpr void needs_quantization_of(Operand operand, Operand other, double scale_gap = 0) {
    const bool is_same = is_within(scale(operand), scale(other), scale_gap) &&
                         zero_point(operand) == zero_point(other);
    if (is(operand, kQuantized) && has(other) && !is_same) report_unlike(operand, other, kFails);
  }

  // The kernel copies integers from `source`, which stand for real numbers within `reals`.
  constexpr void copies_integers(Operand operand, Operand source, Effect effect = kDoubtful,
                                 RealRange reals = kAnyReal) {
    if (!is(operand, kQuantized) || !has(source)) return;
    const bool are_scaled = scale_count(operand) != 0 && scale_count(source) != 0;
    if (are_scaled && !(drift(operand, scale(source), zero_point(source), reals) <= 1))
      report_unlike(operand, source, effect);
    if (scale_count(operand) != scale_count(source)) report_unlike(operand, source, kDoubtful);
  }

  // The kernel insists that the bias's scale is within `gap` of the wanted one.
  constexpr void needs_bias_scale(Operand bias, double wanted, double gap) {
    if (has(bias) && !is_within(scale(bias), wanted, gap))
      tell_reals(report(Rule::kBiasScale, kFails, bias), scale(bias), wanted, wanted);
  }

  // The kernel adds the bias to its sums as it is, whatever its scales say. So does LiteRT.
  constexpr void assumes_bias_scales(Operand bias, Operand multiplied) {
    needs_zero_point(bias, 0, kDoubtful);
    for (int32_t channel = 0; channel < scale_count(bias); ++channel) {
      const double assumed = real_product(scale(data()), scale(multiplied, channel));
      const Int added = value(bias, channel) == kUnknown ? 1 : value(bias, channel);
      const double gap =
          ratio(scale(output(0)) * slack_of(type(output(0))), real_of(greater(added, -added)));
      // The converter rounds each scale to a float.
      if (!is_within(scale(bias, channel), assumed, gap + assumed * 0.001))
        tell_reals(report(Rule::kBiasScale, kDoubtful, bias), scale(bias, channel), assumed,
                   assumed);
    }
  }

  // The kernel turns this factor, which it makes of the scales, into a multiplier and a shift.
  constexpr void needs_factor(double factor, RealRange wanted, Effect effect = kFails) {
    if (is(data(), kQuantized | kI32) && !(factor > wanted.low && factor < wanted.high))
      tell_reals(report(Rule::kRescale, effect, output(0)), factor, wanted.low, wanted.high);
  }

  // MultiplyByQuantizedMultiplier shifts an int32 of up to `largest` to the left first, which
  // wraps.
  constexpr void rescales(double factor, double largest) {
    const double most = ratio(int32_t{1} << 30, largest);
    needs_factor(factor, {-kHugeReal, most < 1 ? 1 : most}, kDependsOnInput);
  }

 private:
  constexpr Int scale_axis(Operand operand) const { return tensor(operand).scale_axis(); }

  // Of its first channels.
  constexpr void needs_sound_scales(Operand operand, Int channels) {
    constexpr int32_t kBitsOfInfinity = 0x7f800000;
    const Words all = scale_bits(operand);
    if (all.size() == 0) return needs(false, Rule::kScale, operand);
    for (int32_t channel = 0; channel < channels.value; ++channel) {
      const int32_t bits = all.at_or(static_cast<uint32_t>(channel), 0);
      if (bits > 0 && bits < kBitsOfInfinity) continue;
      // Weights that are all 0 may have a scale of 0, and their products are right.
      const bool is_harmless = (bits & INT32_MAX) == 0 && is_constant(operand) && all.size() > 1;
      if (!is_harmless)
        return tell_reals(report(Rule::kBadScale, kWrongNumbers, operand), scale(operand, channel),
                          0, 0);
    }
  }

  // How far a number that is written in another quantization lies from its right value, at worst,
  // in units of the slack that the type has.
  constexpr double drift(Operand operand, double written_scale, Int written_zero,
                         RealRange reals) const {
    const Range stored = stored_range(type(operand));
    const RealRange writable = reals_of(stored, written_scale, written_zero);
    const RealRange meant = reals_of(stored, scale(operand), zero_point(operand));
    // The gap is largest where one of the two runs out of integers.
    const double ends[] = {writable.low, writable.high, meant.low, meant.high};
    double worst = 0;
    for (const double end : ends) {
      const double real = reals.nearest(writable.nearest(end));
      const double written = ratio(real, written_scale) + real_of(written_zero);
      const double right = ratio(real, scale(operand)) + real_of(zero_point(operand));
      const RealRange storable{real_of(stored.low()), real_of(stored.high())};
      const double gap = magnitude(written - storable.nearest(right));
      if (gap > worst) worst = gap;
    }
    return worst / slack_of(type(operand));
  }

  constexpr void report_unlike(Operand operand, Operand other, Effect effect) {
    tell_other(report(Rule::kSameQuantization, effect, operand), other);
  }
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_SCALE_RULES_HPP_
