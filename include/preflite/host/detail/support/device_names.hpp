// What the host headers use of the device headers' private parts.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_DEVICE_NAMES_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_DEVICE_NAMES_HPP_

#include "needs_cxx17.hpp"

#include "../../../detail/saturating.hpp"
#include "../../../detail/schema/operand_roles.hpp"
#include "../../../detail/schema/type_set.hpp"

namespace preflite {
namespace host {
namespace detail {

using preflite::detail::Arithmetic;
using preflite::detail::is_complex;
using preflite::detail::is_float;
using preflite::detail::is_hybrid_pair;
using preflite::detail::is_integer;
using preflite::detail::is_unsigned_integer;
using preflite::detail::kHuge;
using preflite::detail::OperandRoles;
using preflite::detail::plus;
using preflite::detail::roles_of;
using preflite::detail::times;
using preflite::detail::type_bits;
using preflite::detail::TypeSet;

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_DEVICE_NAMES_HPP_
