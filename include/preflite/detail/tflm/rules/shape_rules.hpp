// Statements about the shapes that a kernel takes, and the ones that its op makes.
#ifndef PREFLITE_DETAIL_TFLM_RULES_SHAPE_RULES_HPP_
#define PREFLITE_DETAIL_TFLM_RULES_SHAPE_RULES_HPP_

#include <stdint.h>

#include "surplus_rules.hpp"

namespace preflite {
namespace detail {
namespace tflm {

class ShapeRules : public SurplusRules {
 public:
  using SurplusRules::SurplusRules;

  constexpr void needs_sound_sizes(Operand operand) {
    for (int32_t axis = 0; axis < rank(operand) && axis < Ints::kCapacity; ++axis) {
      if (size(operand, axis) < 0)
        report(Rule::kNegativeSize, kFails, operand, size(operand, axis), 0);
    }
    if (is_too_large(elements(operand) * element_bytes(type(operand))))
      report(Rule::kTooLarge, kFails, operand);
  }

  // The kernel copies each operand's shape to a RuntimeShape.
  constexpr void needs_runtime_shapes() {
    for (int32_t at = 0; at < operand_count(); ++at) needs_rank(operand_at(at), kRuntimeRanks);
  }

  constexpr void needs_rank(Operand operand, Range wanted, Effect effect = kFails) {
    needs_within(Rule::kRank, effect, operand, rank(operand), wanted);
  }
  constexpr void needs_size(Operand operand, Int axis, Range wanted, Effect effect = kFails) {
    // A kernel that counts from the end takes 1 for a size that is missing. Others read past it.
    if (axis >= 0) needs_rank(operand, at_least(axis + 1), effect);
    needs_within(Rule::kSize, effect, operand, size(operand, axis), wanted,
                 from_start(axis, rank(operand)));
  }
  constexpr void needs_elements(Operand operand, Range wanted, Effect effect = kFails) {
    const Int found = elements(operand);
    // That count is not the true one.
    if (found == INT32_MAX) needs_sound_sizes(operand);
    needs_within(Rule::kElements, effect, operand, found, wanted);
  }
  // A tensor's `bytes` are those of its stored shape, even after its writer has put another there.
  constexpr void needs_true_bytes(Operand operand) {
    if (source_of(operand) != Note::kRewritten) return;
    const Ints stored = stored_shape(tensor(operand));
    if (stored.has_negative() || stored.elements() != elements(operand))
      report_shape(Rule::kStaleBytes, kFails, operand);
  }
  // The kernel reads or writes `count` elements, and never looks how many there are.
  constexpr void uses_elements(Operand operand, Int count) {
    const Int held = data_size(operand) / element_bytes(type(operand));
    const bool has_enough =
        greater(elements(operand), held) >= count && operand.side == Operand::kInput;
    needs_elements(operand, count, has_enough ? kDoubtful : kWrongNumbers);
  }
  constexpr void needs_multiple(Operand operand, Int axis, Int divisor, Effect effect = kFails) {
    const Int found = size(operand, axis);
    if (divisor > 0 && found % divisor == 0) return;
    report_shape(Rule::kMultiple, effect, operand, found, divisor, from_start(axis, rank(operand)));
  }
  constexpr void needs_shape(Operand operand, const Ints& wanted, Effect effect = kFails) {
    if (shape(operand) != wanted) tell_shape(report_shape(Rule::kShape, effect, operand), wanted);
  }
  constexpr void needs_broadcast(Operand operand, Operand other, Effect effect = kFails) {
    if (!can_broadcast(shape(operand), shape(other)))
      tell_other(report_shape(Rule::kBroadcast, effect, operand), other);
  }

  // The op makes this shape of its inputs. A size may be kUnknown. A kernel that fills
  // a corner puts each element at its index in a larger stored shape, and keeps within its inputs.
  constexpr void makes(Operand operand, const Ints& made, Stored use, bool fills_corner = false) {
    if (!has(operand) || has_error_on(kOfOperands) || has_error_on(kOfShapes)) return;
    if (!made.is_whole() || rank(operand) > Ints::kCapacity)
      return needs(false, Rule::kUnjudged, operand, kDoubtful);
    if (made.has(kUnknown)) return makes_unknown(operand, made, use, fills_corner);
    makes_known(operand, made, use, fills_corner);
  }

 protected:
  // Whether an earlier node's fault has put this one's shapes in doubt.
  constexpr bool reads_corrected_shape() const {
    for (int32_t at = 0; at < input_count(); ++at) {
      if (source_of(input(at)) == Note::kCorrected) return true;
    }
    return false;
  }

 private:
  // It takes the stored sizes for those that it cannot know.
  PREFLITE_NOINLINE constexpr void makes_unknown(Operand operand, const Ints& made, Stored use,
                                                 bool fills_corner) {
    needs(false, Rule::kUnknownShape, operand, kDependsOnInput);
    Ints taken;
    for (int32_t axis = 0; axis < made.size(); ++axis)
      taken.push(made[axis] == kUnknown ? size(operand, axis) : made[axis]);
    makes_known(operand, taken, use, fills_corner);
  }

  constexpr void makes_known(Operand operand, const Ints& made, Stored use, bool fills_corner) {
    const Ints stored = shape(operand);
    if (made == stored) return;
    if (use == Stored::kRewritten) return note(operand, Note::kRewritten, made);
    const Effect effect = effect_of(use, stored, made);
    const bool is_in_corner =
        fills_corner && effect != kFails && stored.covers(made) && !made.has(0);
    const bool has_surplus =
        (use == Stored::kUnread || is_in_corner) && has_room_to_spare(operand, made);
    const bool does_harm = !has_surplus && is_error(effect);
    const bool is_same_layout = made.has_layout_of(stored);
    if (!does_harm && is_same_layout) return;
    tell_shape(report_shape(Rule::kStoredShape, does_harm ? effect : kDoubtful, operand), made);
    if (has_surplus) note(operand, is_in_corner ? Note::kCorner : Note::kSurplus, made);
    if (does_harm) note(operand, Note::kCorrected, made);
  }

  static constexpr Effect effect_of(Stored use, const Ints& stored, const Ints& made) {
    const bool is_same_count = stored.elements() == made.elements();
    const bool is_same_frame =
        stored.size() == made.size() && stored[0] == made[0] && stored[-1] == made[-1];
    if (use == Stored::kExtended) return stored.extends_to(made) ? kDoubtful : kFails;
    if (use == Stored::kImage) return is_same_frame ? kWrongNumbers : kFails;
    if (use == Stored::kTrusted) return stored.extends_to(made) ? kDoubtful : kWrongNumbers;
    if (use == Stored::kIndexed) return stored.adds_ones_to(made) ? kDoubtful : kWrongNumbers;
    if (use == Stored::kCounted) return is_same_count ? kDoubtful : kFails;
    if (use == Stored::kFlat || use == Stored::kUnread)
      return is_same_count ? kDoubtful : kWrongNumbers;
    return kFails;
  }

  constexpr bool has_room_to_spare(Operand operand, const Ints& made) const {
    return !may_be_graph_output(operand) && elements(operand) > made.elements() &&
           !shape(operand).has_negative();
  }

  static constexpr void tell_shape(Fault* fault, const Ints& wanted) {
    if (fault != nullptr) fault->wanted_shape = wanted;
  }

  constexpr Fault* report_shape(Rule rule, Effect effect, Operand operand, Int found = 0,
                                Range wanted = 0, Int place = 0) {
    if (!has(operand) || has_error_on(kOfShapes)) return nullptr;
    // A node may have any number of operands, and each may have a fault.
    if (!has_looked_back_) follows_fault_ = reads_corrected_shape();
    has_looked_back_ = true;
    return follows_fault_ ? nullptr : report(rule, effect, operand, found, wanted, place);
  }

  constexpr void needs_within(Rule rule, Effect effect, Operand operand, Int found, Range wanted,
                              Int place = 0) {
    if (!wanted.has(found)) report_shape(rule, effect, operand, found, wanted, place);
  }

  bool has_looked_back_ = false;
  bool follows_fault_ = false;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_RULES_SHAPE_RULES_HPP_
