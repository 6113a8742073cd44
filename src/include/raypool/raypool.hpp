#pragma once

#include "raypool/camera.hpp"
#include "raypool/device.hpp"
#include "raypool/error.hpp"
#include "raypool/image.hpp"
#include "raypool/look.hpp"
#include "raypool/material.hpp"
#include "raypool/mesh.hpp"
#include "raypool/objects.hpp"
#include "raypool/renderer.hpp"
#include "raypool/scene.hpp"
#include "raypool/settings.hpp"
#include "raypool/stats.hpp"
