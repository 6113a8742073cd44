#include <fmt/core.h>

#include <array>
#include <cmath>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "raypool/outputs.hpp"

namespace raypool::cli {
namespace {

struct CompareOptions {
    std::filesystem::path image;
    std::filesystem::path truth;
    std::filesystem::path diff;
    std::optional<double> maxRmse;
    bool json = false;
};

std::string differenceText(const ImageDifference& difference) {
    return fmt::format("RMSE          {:g}\nrelative MSE  {:g}\nbias          {:+g}\n",
                       difference.rmse, difference.relativeMse, difference.bias);
}

int runCompare(const CompareOptions& options) {
    if (!options.diff.empty()) {
        checkOutputs({{"--diff", options.diff}},
                     {{"image A", options.image}, {"image B", options.truth}});
        checkImageWritable(options.diff);
    }
    const Image image = readImage(options.image);
    const Image truth = readImage(options.truth);
    const ImageDifference difference = compareImages(image, truth);
    if (!options.diff.empty()) {
        writeImage(options.diff, drawDifference(image, truth), {.toneCurve = ToneCurve::None});
    }
    printResult(options.json ? toJson(difference) : differenceText(difference));

    if (!std::isfinite(difference.rmse)) {
        say("failed: ", "an image has pixels that are not finite");
        return CheckFailed;
    }
    if (options.maxRmse && difference.rmse > *options.maxRmse) {
        say("failed: ", fmt::format("the RMSE of {:g} is above --max-rmse {:g}", difference.rmse,
                                    *options.maxRmse));
        return CheckFailed;
    }
    return Done;
}

}  // namespace

Command compareCommand() {
    const auto options = std::make_shared<CompareOptions>();
    return {
        .name = "compare",
        .summary = "Measure how an image differs from the truth",
        .examples =
            "  raypool compare quick.exr long.exr\n"
            "  raypool compare new.exr old.exr --max-rmse 0.01 --diff where.png",
        .groups = {{"Options",
                    {
                        fileArgument("a", "A", "An EXR, HDR, PNG or JPEG image", options->image),
                        fileArgument("b", "B", "The truth, of the same size", options->truth),
                        fileOption("diff", "Draw where they differ: .png or .exr", options->diff),
                        {"max-rmse", "X", "Exit with 1 if the RMSE is above this",
                         number(options->maxRmse, {0, 1e30})},
                        flagOption("json", "Print JSON", options->json),
                    }}},
        .run = [options] { return runCompare(*options); },
    };
}

}  // namespace raypool::cli
