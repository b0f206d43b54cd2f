// Finds where each stored value of a sparse tensor belongs.
#ifndef PREFLITE_HOST_DETAIL_WEIGHTS_DENSIFY_HPP_
#define PREFLITE_HOST_DETAIL_WEIGHTS_DENSIFY_HPP_

#include <functional>
#include <vector>

#include "../../graph.hpp"

namespace preflite {
namespace host {
namespace detail {

// The dimensions are stored in traversal order: the tensor's own, then those of its blocks. Each
// is dense, or compressed into segments of indices. None of it has been verified.
class SparseWalk {
 public:
  using Visit = std::function<void(uint64_t stored, uint64_t dense)>;

  explicit SparseWalk(const TensorInfo& tensor)
      : tensor_(tensor), sparsity_(tensor.view.sparsity()) {
    constexpr size_t kMaxDimensions = 16;
    const size_t rank = tensor.shape.size();
    const Vector<int32_t> order = sparsity_.traversal_order();
    const Vector<int32_t> blocks = sparsity_.block_map();
    require(order.size() == rank + blocks.size() && order.size() == sparsity_.dimensions().size() &&
            order.size() <= kMaxDimensions);
    std::vector<size_t> level_of(order.size(), order.size());
    for (size_t level = 0; level < order.size(); ++level) {
      const auto axis = static_cast<size_t>(order[level]);
      require(axis < order.size() && level_of[axis] == order.size());
      level_of[axis] = level;
    }
    levels_.resize(order.size());
    uint64_t stride = 1;
    for (size_t axis = rank; axis-- > 0;) {
      levels_[level_of[axis]] = {tensor.dimension(static_cast<int>(axis)), stride};
      stride = times(stride, tensor.dimension(static_cast<int>(axis)));
    }
    for (size_t i = 0; i < blocks.size(); ++i) {
      require(static_cast<size_t>(blocks[i]) < rank);
      Level& outer = levels_[level_of[static_cast<size_t>(blocks[i])]];
      const int32_t size = sparsity_.dimensions()[level_of[rank + i]].dense_size();
      require(size > 0 && outer.size % static_cast<uint64_t>(size) == 0);
      const Level inner{static_cast<uint64_t>(size), outer.stride};
      outer = {outer.size / inner.size, outer.stride * inner.size};
      levels_[level_of[rank + i]] = inner;
    }
  }

  void run(uint64_t stored_count, const Visit& visit) {
    stored_count_ = stored_count;
    if (tensor_.elements != 0) descend(0, 0, 0, visit);
  }

 private:
  struct Level {
    uint64_t size = 0;
    uint64_t stride = 0;
  };

  void require(bool is_sound) const {
    if (!is_sound) throw InputError("the sparsity of \"" + tensor_.label() + "\" is damaged");
  }

  void descend(size_t depth, uint64_t position, uint64_t dense, const Visit& visit) const {
    if (depth == levels_.size()) {
      require(position < stored_count_);
      return visit(position, dense);
    }
    const Level level = levels_[depth];
    const SparseDimension dimension = sparsity_.dimensions()[depth];
    if (dimension.format() == DimensionType::kDense) {
      for (uint64_t i = 0; i < level.size; ++i)
        descend(depth + 1, position * level.size + i, dense + i * level.stride, visit);
      return;
    }
    const SparseIndices segments = dimension.segments();
    const SparseIndices indices = dimension.indices();
    require(position + 1 < segments.size());
    const auto first = static_cast<size_t>(segments[static_cast<size_t>(position)]);
    const auto end = static_cast<size_t>(segments[static_cast<size_t>(position + 1)]);
    require(first <= end && end <= indices.size());
    for (size_t i = first; i < end; ++i) {
      require(static_cast<uint64_t>(indices[i]) < level.size &&
              (i == first || indices[i - 1] < indices[i]));
      descend(depth + 1, i, dense + static_cast<uint64_t>(indices[i]) * level.stride, visit);
    }
  }

  const TensorInfo& tensor_;
  Sparsity sparsity_;
  std::vector<Level> levels_;
  uint64_t stored_count_ = 0;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_WEIGHTS_DENSIFY_HPP_
