#include "render/develop.hpp"

#include <initializer_list>

namespace raypool::render {

Image develop(gpu::Queue& queue, const Film& film, const Aovs& aovs) {
    Image image{film.size().x, film.size().y,
                queue.download<float>(film.resolve(FilmView::Picture))};
    const auto add = [&](FilmView view, int firstComponent,
                         std::initializer_list<const char*> names) {
        const std::vector<glm::vec4> pixels = queue.download<glm::vec4>(film.resolve(view));
        int component = firstComponent;
        for (const char* name : names) {
            Channel& channel =
                image.channels.emplace_back(Channel{name, std::vector<float>(pixels.size())});
            for (size_t i = 0; i < pixels.size(); ++i) channel.values[i] = pixels[i][component];
            ++component;
        }
    };
    if (aovs.baseColor) add(FilmView::BaseColor, 0, {"basecolor.R", "basecolor.G", "basecolor.B"});
    if (aovs.normal) add(FilmView::Normal, 0, {"normal.X", "normal.Y", "normal.Z"});
    if (aovs.depth) add(FilmView::Labels, 0, {"depth.Z"});
    if (aovs.id) add(FilmView::Labels, 1, {"id.object", "id.material"});
    return image;
}

}  // namespace raypool::render
