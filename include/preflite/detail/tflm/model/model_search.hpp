// Answers questions about a graph by searching it, since firmware has no memory for an index.
#ifndef PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_
#define PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_

#include <stddef.h>
#include <stdint.h>

#include "../../../model_rule.hpp"
#include "../arena/compression.hpp"
#include "../workings.hpp"

namespace preflite {
namespace detail {
namespace tflm {

// Every search is paid for from one budget. Once that is used up, answers mean nothing, and the
// caller must say so. A node mostly reads what one just before it wrote, so real models use little.
class ModelSearch : public Workings {
 public:
  constexpr ModelSearch(Model model, const Target& build)
      : Workings(model, build), compression_(compression_metadata(*this)) {
    refill();
  }

  constexpr void refill() { work_ = work_for(model().bytes().size(), kWorkPerByte, kSpareWork); }
  constexpr bool is_exhausted() const { return work_ == 0; }
  PREFLITE_NOINLINE constexpr bool affords(int32_t work) {
    return spend(work_, static_cast<uint32_t>(work));
  }

  // Pays for running an entry on the node. A rule may go through each operand's scales, through one
  // operand's shape for each of the others, and through the custom options.
  constexpr bool affords_entry(uint32_t at) {
    const Words sides[] = {node(at).inputs(), node(at).outputs()};
    const int32_t operands = sides[0].size() + sides[1].size();
    Int rank = 1;
    for (const Words side : sides) {
      for (const int32_t index : side) {
        affords(tensor(index).stored_scales().size());
        rank = greater(rank, tensor(index).shape().size());
      }
    }
    return affords((rank * operands).value) && affords(node(at).custom_options_size());
  }

  constexpr Int elements_of(int32_t index) {
    return affords(tensor(index).shape().size()) ? stored_elements(tensor(index)) : 0;
  }

  constexpr bool is_input(int32_t index) { return lists(inputs(), index); }
  constexpr bool is_output(int32_t index) { return lists(outputs(), index); }

  // The last before `before`, or else the first.
  constexpr uint32_t writer_of(int32_t index, uint32_t before) {
    for (uint32_t at = before; at-- > 0 && !is_exhausted();) {
      if (lists(node(at).outputs(), index)) return at;
    }
    return next_user(index, before, Operand::kOutput);
  }

  constexpr uint32_t first_user_of(int32_t index) { return user_from(index, 0); }

  // The first reader from `from` on, or else the first writer; or kNoNode.
  constexpr uint32_t user_from(int32_t index, uint32_t from) {
    const uint32_t reader = next_user(index, from, Operand::kInput);
    return reader != kNoNode ? reader : next_user(index, from, Operand::kOutput);
  }

  // Before the node is checked. With `follows_calls`, a caller's tensors still matter, and so does
  // what a subgraph hands back.
  constexpr void make_room_for_notes(uint32_t next, bool follows_calls) {
    if (notes.is_half_full()) notes.keep_if(IsStillUsed{*this, next, follows_calls});
  }

  constexpr bool has_compressed_tensors() const { return !compression_.empty(); }

  PREFLITE_NOINLINE constexpr bool is_compressed(int32_t index) {
    Match match{subgraph(), static_cast<uint32_t>(index)};
    // The list is read until its own budget ends, which is its size.
    if (spend(work_, work_for(compression_.size() / 4, 1)))
      for_each_compressed(compression_, match);
    return match.is_found;
  }

 private:
  static constexpr uint32_t kWorkPerByte = 16;
  static constexpr uint32_t kSpareWork = uint32_t{1} << 20;

  struct IsStillUsed {
    constexpr bool operator()(const Note& note) const {
      if (note.subgraph != search.subgraph()) return follows_calls;
      return search.user_from(note.tensor, next) != kNoNode ||
             (follows_calls && search.is_output(note.tensor));
    }

    ModelSearch& search;
    uint32_t next;
    bool follows_calls;
  };

  struct Match {
    constexpr void operator()(uint32_t its_subgraph, uint32_t its_tensor) {
      if (its_subgraph == subgraph && its_tensor == tensor) is_found = true;
    }

    uint32_t subgraph;
    uint32_t tensor;
    bool is_found = false;
  };

  PREFLITE_NOINLINE constexpr uint32_t next_user(int32_t index, uint32_t from, Operand::Side side) {
    for (uint32_t at = from; at < node_count() && !is_exhausted(); ++at) {
      if (lists(side == Operand::kInput ? node(at).inputs() : node(at).outputs(), index)) return at;
    }
    return kNoNode;
  }

  PREFLITE_NOINLINE constexpr bool lists(Words tensors, int32_t wanted) {
    if (!affords(tensors.size() + 1)) return false;
    for (const int32_t index : tensors) {
      if (index == wanted) return true;
    }
    return false;
  }

  Bytes compression_;
  uint32_t work_ = 0;
};

}  // namespace tflm
}  // namespace detail
}  // namespace preflite

#endif  // PREFLITE_DETAIL_TFLM_MODEL_MODEL_SEARCH_HPP_
