#pragma once

// The specular lobe of docs/light.md. `alpha` is its a, and `nv` and the like are dot products.
namespace raypool::reference {

constexpr double kLeastAlpha = 1e-4;

double ggxDistribution(double nh, double alpha);
double smithVisibility(double nv, double nl, double alpha);
double schlickWeight(double vh);

// The lobe's albedo is F₀ a + F₉₀ b.
struct LobeAlbedo {
    double a = 0;
    double b = 0;
};

// Read from a table. Each term is within 0.1% of a + b. Any thread may call it.
LobeAlbedo lobeAlbedo(double nv, double alpha);

}  // namespace raypool::reference
