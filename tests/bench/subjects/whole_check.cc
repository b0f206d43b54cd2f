// All that a model must pass, for the ops of TFLM's person_detect. LIBRARY names the kernels.
#include <preflite/tflm.hpp>

#include "../subject.hpp"

using preflite::Op;

constexpr preflite::OpSet kOps{Op::kAveragePool2D, Op::kConv2D, Op::kDepthwiseConv2D, Op::kReshape,
                               Op::kSoftmax};
constexpr preflite::Target kTarget = preflite::compiled_with(preflite::KernelLibrary::LIBRARY);

int subject(const uint8_t* bytes, size_t size) {
  const auto model = preflite::open_model({bytes, size});
  if (!model.ok()) return 1;
  if (!preflite::check_ops({bytes, size}, Registered{}).ok()) return 2;
  if (!preflite::check_model<kOps, kTarget>(model.value()).ok()) return 3;
  return preflite::arena_bytes<kOps, kTarget>(model.value(), workspace, kWorkspaceWords).ok() ? 0
                                                                                              : 4;
}
