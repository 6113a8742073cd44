#version 460
#extension GL_EXT_ray_tracing : require
// A payload already says that nothing was found.

void main() {}
