// raypool._core: the public API, as plainly as Python can call it. raypool/*.py are what users see,
// and raypool/_core.pyi describes this module to them.
#include "python/convert.hpp"

namespace raypool::python {
namespace {

nb::object requireObject(PyObject* made) {
    if (made == nullptr) throw nb::python_error();
    return nb::steal(made);
}

std::string asKeyword(std::string_view name, std::string_view value) {
    std::string keyword(name == "input" ? "scene" : name);
    std::ranges::replace(keyword, '-', '_');
    if (value.empty()) return keyword;
    const bool isNumbers = value.find_first_not_of("0123456789.,-+e") == std::string_view::npos;
    const bool isList = isNumbers && value.find(',') != std::string_view::npos;
    keyword += isList ? "=(" : isNumbers ? "=" : "=\"";
    return keyword.append(value).append(isList ? ")" : isNumbers ? "" : "\"");
}

void raiseError(ErrorCode code, std::string_view message) {
    constexpr std::array kNames{"ArgumentError", "InputError", "WriteError", "DeviceError",
                                "OutOfMemoryError"};
    const nb::object type =
        nb::module_::import_("raypool._errors").attr(kNames.at(static_cast<size_t>(code)));
    PyErr_SetObject(type.ptr(), messageOf(message).ptr());
}

void translateError(const std::exception_ptr& thrown, void*) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        raiseError(error.code(), error.what());
    } catch (const std::bad_alloc&) {
        raiseError(ErrorCode::OutOfMemory, "the host is out of memory");
    }
}

}  // namespace

std::string bytesOfText(nb::handle text) {
    const auto bytes = nb::borrow<nb::bytes>(
        requireObject(PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape")));
    return {bytes.c_str(), bytes.size()};
}

nb::object textOfBytes(std::string_view bytes) {
    return requireObject(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

nb::object messageOf(std::string_view message) {
    return textOfBytes(printable(spellSettings(message, asKeyword)));
}

}  // namespace raypool::python

NB_MODULE(_core, module) {  // NOLINT: the macro's code is nanobind's
    using namespace raypool::python;
    nb::set_leak_warnings(false);  // PyTorch and JAX may keep a result until the process ends
    nb::register_exception_translator(translateError);
    module.attr("version") = RAYPOOL_VERSION;
    module.def("printable",
               [](nb::handle text) { return textOfBytes(raypool::printable(bytesOfText(text))); });
    bindJobs(module);
    bindParts(module);
    bindScenes(module);
    bindResults(module);
    bindRenderers(module);
    bindLabels(module);
}
