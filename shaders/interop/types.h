// Lets one declaration compile as C++ and as scalar-layout GLSL, so no layout is typed twice.
// Shared structs use only 32-bit fields and addresses, and keep each address on a multiple of 8.
#ifndef RAYPOOL_INTEROP_TYPES_H
#define RAYPOOL_INTEROP_TYPES_H

// clang-format off
#ifdef __cplusplus

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define INTEROP_BEGIN namespace raypool::interop {
#define INTEROP_END }
#define INTEROP_FUNCTION inline
#define INTEROP_SIZE(Type, bytes) static_assert(sizeof(Type) == (bytes));
#define INTEROP_ARRAY(Name, Element, alignment) using Name = uint64_t;
#define INTEROP_WRITABLE_ARRAY(Name, Element, alignment) using Name = uint64_t;
// NOLINTEND(bugprone-macro-parentheses)

namespace raypool::interop {
using uint = uint32_t;
using vec2 = glm::vec2;
using vec3 = glm::vec3;
using vec4 = glm::vec4;
using mat3 = glm::mat3;
using uvec2 = glm::uvec2;
using uvec3 = glm::uvec3;
using uvec4 = glm::uvec4;
}  // namespace raypool::interop

#else

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

#define INTEROP_BEGIN
#define INTEROP_END
#define INTEROP_FUNCTION
#define INTEROP_SIZE(Type, bytes)
// The device address of an array, read as `address.at[i]`.
#define INTEROP_ARRAY(Name, Element, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) \
    restrict readonly buffer Name { Element at[]; };
#define INTEROP_WRITABLE_ARRAY(Name, Element, alignment) \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) \
    restrict buffer Name { Element at[]; };

#endif
// clang-format on

#endif
