#version 460
#extension GL_EXT_buffer_reference : require

layout(local_size_x = 1) in;
layout(constant_id = 0) const uint kAdded = 0;
// clang-format off
layout(buffer_reference) buffer Word { uint value; };
layout(push_constant) uniform Arguments { Word word; };
// clang-format on

void main() {
    word.value += kAdded;
}
