// Chooses what denoises a picture: raypool's own shaders, or Open Image Denoise's library on the
// CPU.
#pragma once

#include <functional>

#include "render/film.hpp"
#include "render/tuning.hpp"

namespace raypool::api {

// Gives the film the shaders, if they suit its device. Throws as checkDenoiser does.
void prepareDenoising(render::Film& film, const render::Tuning& tuning);

// Brings the film's denoised pictures up to date, if it has any. If `keepGoing` is set, any thread
// may ask it. Once it says no, this returns false and the pictures stay noisy.
bool finishDenoising(render::Film& film, const std::function<bool()>& keepGoing = {});

// For the reference renderer. It opens a device only if the library is missing.
void denoiseWithoutDevice(Image& image);

}  // namespace raypool::api
