// swift-tools-version: 6.2
import PackageDescription

// Unoptimised SIMD code is too slow to test with, so pixel loops are optimised in debug builds too.
let optimised: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]
// Set by Scripts/fuzz.
let isFuzzing = Context.environment["FLIPBOOK_FUZZ"] == "1"
// Without this, not even the sum of two points is inlined in another module. A second such module would not link.
let inlined: [SwiftSetting] =
  isFuzzing ? [] : [.unsafeFlags(["-enable-cmo-everything"], .when(configuration: .release))]
// Leaves out the x86 kernels, as on any other architecture.
let isPortable = !["", "0"].contains(Context.environment["FLIPBOOK_PORTABLE"] ?? "")
let portable: [SwiftSetting] = isPortable ? [.define("PORTABLE")] : []
// Every debug run checks exclusive access, which costs a tenth of the time of layout.
let everywhere: [SwiftSetting] = [.unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))]
#if arch(x86_64)
  let vectorised: [SwiftSetting] =
    optimised + (isPortable ? portable : [.unsafeFlags(["-target-cpu", "haswell", "-Xcc", "-march=haswell"])])
#else
  let vectorised: [SwiftSetting] = optimised
#endif

/// The folder `Base/Core` holds the module `FlipbookCore`: the prefix keeps our names apart from a client's.
/// A module may also import what those that it `uses` do.
func module(
  _ folder: String, uses: [String] = [], libraries: [String] = [], embeds: [String] = [], settings: [SwiftSetting] = []
) -> Target {
  .target(
    name: "Flipbook" + folder.split(separator: "/").suffix(1).joined(),
    dependencies: (uses.map { "Flipbook" + $0 } + libraries).map { .target(name: $0) },
    path: "Sources/" + folder, resources: embeds.map { .embedInCode($0) }, swiftSettings: settings + everywhere)
}

func library(_ name: String, pkgConfig: String) -> Target {
  .systemLibrary(name: name, path: "Sources/Libraries/" + name, pkgConfig: pkgConfig)
}

func tests(_ name: String, uses: [String], settings: [SwiftSetting] = []) -> Target {
  .testTarget(name: name + "Tests", dependencies: uses.map { .target(name: "Flipbook" + $0) }, swiftSettings: settings)
}

let package = Package(
  name: "flipbook",
  products: [
    .executable(name: "flipbook", targets: ["FlipbookCLI"]), .library(name: "Flipbook", targets: ["Flipbook"]),
  ],
  targets: [
    library("CYAML", pkgConfig: "yaml-0.1"),
    library("CText", pkgConfig: "pangoft2"),
    library("CPNG", pkgConfig: "libpng"),
    library("CISAL", pkgConfig: "libisal"),
    library("CZlib", pkgConfig: "zlib"),
    library("CXXHash", pkgConfig: "libxxhash"),
    // Only its header: the library is loaded when a preview starts.
    .systemLibrary(name: "CHTTP", path: "Sources/Libraries/CHTTP"),
    // Only their headers: each library is loaded for the first file that needs it.
    .systemLibrary(name: "CImages", path: "Sources/Libraries/CImages"),
    .systemLibrary(name: "CData", path: "Sources/Libraries/CData"),
    .systemLibrary(name: "CSound", path: "Sources/Libraries/CSound"),
    .systemLibrary(name: "CNotation", path: "Sources/Libraries/CNotation"),
    // Only its header: libx264 is under the GPL, and is loaded if it is installed.
    .systemLibrary(name: "CX264", path: "Sources/Libraries/CX264"),
    // Only its header: the release build of the command alone links mimalloc.
    .systemLibrary(name: "CAllocator", path: "Sources/Libraries/CAllocator"),
    // Only its headers: EGL is loaded when a GPU is wanted.
    .systemLibrary(name: "CGL", path: "Sources/Libraries/CGL"),

    module("Base/Core", libraries: ["CXXHash"], settings: optimised + inlined),
    module("Base/Platform", uses: ["Core"], libraries: ["CAllocator"], settings: portable),
    module("Base/Locale", uses: ["Core", "Platform"], libraries: ["CData"], settings: optimised),
    module("Base/Animation", uses: ["Core"]),

    module("Language/Syntax", uses: ["Core"], libraries: ["CYAML"]),
    module("Language/Expression", uses: ["Syntax", "Locale"]),
    module("Language/Scene", uses: ["Expression", "Vector"]),

    module(
      "Assets", uses: ["Locale"], libraries: ["CText", "CPNG", "CZlib", "CImages", "CData", "CSound"],
      settings: optimised),
    module("Export/Output", uses: ["Core", "Platform"], libraries: ["CISAL", "CX264", "CZlib"], settings: vectorised),

    module("Shaders/ShaderIR", uses: ["Core"]),
    module("Shaders/ShaderFrontEnd", uses: ["ShaderIR", "Platform"]),
    module("Shaders/ShaderGLSL", uses: ["ShaderIR"], embeds: ["library.glsl"]),
    module(
      "Shaders/ShaderCPU", uses: ["ShaderIR", "Raster", "Platform"],
      embeds: ["arithmetic", "pixels", "sampling"].map { "Native/Library/\($0).h" }, settings: vectorised),

    module("Render/RenderTree", uses: ["ShaderIR"], settings: optimised),
    module("Render/Device", uses: ["Core", "Platform"], libraries: ["CGL"]),
    module("Render/Raster", uses: ["Core"], settings: vectorised),
    module("Render/CPU", uses: ["RenderTree", "Raster", "ShaderCPU", "Platform"], settings: vectorised),
    module(
      "Render/GPU", uses: ["CPU", "Device", "ShaderGLSL"],
      embeds: [
        "blend", "call", "color", "common", "convolve", "coverage", "halve", "inks", "mesh", "paint", "particles",
        "pyramid", "shade", "triangles",
      ].map { "Kernels/\($0).glsl" }, settings: vectorised),

    module(
      "Vector", uses: ["Assets", "Animation", "CPU", "ShaderFrontEnd"], libraries: ["CImages", "CText"],
      settings: optimised),

    module("Evaluate/Layout", uses: ["Scene", "RenderTree"]),
    module("Evaluate/Resolve", uses: ["Layout"]),
    module("Evaluate/Paint", uses: ["Resolve"]),
    module("Evaluate/Motion", uses: ["Paint"]),
    module("Notation", uses: ["Assets"], libraries: ["CNotation", "CText"], settings: optimised),
    module("Elements", uses: ["Layout", "Notation"]),

    module("Export/Jobs", uses: ["RenderTree", "Output"]),
    module("Tools/Terminal", uses: ["Core", "Platform"]),
    module("Driver", uses: ["Elements", "Motion", "GPU", "Jobs"]),

    module("Tools/Lint", uses: ["Driver"]),
    module("Tools/Manual", uses: ["Terminal", "Elements"]),
    module("Tools/LanguageServer", uses: ["Lint", "Manual"]),
    module("Tools/Farm", uses: ["Terminal"]),
    module("Tools/Studio", uses: ["Driver"]),
    .target(
      name: "FlipbookPreview", dependencies: ["FlipbookLint", "FlipbookTerminal", "CHTTP"],
      path: "Sources/Tools/Preview",
      resources: [
        "index.html", "style.css", "icon.svg", "boxes.js", "canvases.js", "clock.js", "dom.js", "keys.js", "main.js",
        "params.js", "problems.js", "scene.js", "sound.js", "stage.js", "timeline.js",
      ].map { .embedInCode("Page/" + $0) }),
    .executableTarget(
      name: "FlipbookCLI",
      dependencies: [
        "FlipbookFarm", "FlipbookLanguageServer", "FlipbookLint", "FlipbookManual", "FlipbookPreview", "FlipbookStudio",
      ],
      path: "Sources/CLI",
      linkerSettings: [
        // Scenes of many small views spend a tenth less time than with the C library's allocator.
        .linkedLibrary("mimalloc", .when(configuration: .release)),
        // So that it runs where Swift is not installed.
        .unsafeFlags(["-static-stdlib"], .when(platforms: [.linux], configuration: .release)),
      ]),
    .target(name: "Flipbook", dependencies: ["FlipbookLint"], path: "Sources/API"),
    // The benchmarks time the library through it.
    .executableTarget(name: "draw-frames", dependencies: ["Flipbook"], path: "Tests/DrawFrames"),

    tests("Core", uses: ["Core"]),
    tests("Platform", uses: ["Platform"]),
    tests("Assets", uses: ["Assets"]),
    .testTarget(name: "OutputTests", dependencies: ["FlipbookOutput", "CPNG"]),
    .target(
      name: "FlipbookBothBackends", dependencies: ["FlipbookGPU"], path: "Tests/BothBackends",
      swiftSettings: optimised),
    tests("Composer", uses: ["BothBackends"], settings: vectorised),
    tests("Device", uses: ["Device"]),
    tests("Jobs", uses: ["Jobs"]),
    tests("Terminal", uses: ["Terminal"]),
    tests("Language", uses: ["Lint"]),
    .testTarget(name: "SceneTests", dependencies: ["FlipbookLint", "FlipbookBothBackends"], exclude: ["Goldens"]),
    .testTarget(
      name: "DocsTests", dependencies: ["FlipbookLint", "FlipbookManual", "FlipbookStudio", "FlipbookBothBackends"],
      exclude: ["Fixtures", "validate.py"]),
    tests("Lint", uses: ["Lint"]),
    .testTarget(name: "LibraryTests", dependencies: ["Flipbook"]),
    tests("LanguageServer", uses: ["LanguageServer"]),
    tests("Manual", uses: ["Manual", "Studio"]),
    .testTarget(name: "PreviewTests", dependencies: ["FlipbookPreview", "FlipbookCLI"], exclude: ["Browser"]),
    .testTarget(name: "CLITests", dependencies: ["FlipbookCLI"], exclude: ["Stored", "Transcripts"]),
    tests("ShaderFrontEnd", uses: ["ShaderFrontEnd", "ShaderCPU"]),
    tests("ShaderCPU", uses: ["ShaderCPU", "ShaderGLSL", "Device"], settings: vectorised),
    isFuzzing
      ? .executableTarget(
        name: "fuzzer", dependencies: ["FlipbookLint"], path: "Tests/FuzzTests", exclude: ["Checks", "Seeds"],
        linkerSettings: [.unsafeFlags(["-sanitize=address", "-Xclang-linker", "-fsanitize=fuzzer"])])
      : .testTarget(name: "FuzzTests", dependencies: ["FlipbookLint"], exclude: ["Driver", "Seeds"]),
  ]
)

// The fuzzer looks inside these.
for target in package.targets
where isFuzzing && ["FlipbookScene", "FlipbookShaderCPU", "FlipbookGPU"].contains(target.name) {
  target.swiftSettings?.append(.unsafeFlags(["-enable-testing"]))
}

// Each module has its own copy of the generic code that it uses, such as an array's, and the linker keeps the first.
// A copy built for Haswell would crash an older processor before it could be told why, even in a client's own code.
// SwiftPM links in order of name, so those modules get real names that sort last, and are imported by their plain ones.
let linkedLast = package.targets.filter { !$0.isTest && "\($0.swiftSettings ?? [])".contains("haswell") }.map(\.name)
func realName(_ name: String) -> String { linkedLast.contains(name) ? "zz" + name : name }

func dependencies(of target: Target) -> [String] {
  target.dependencies.compactMap {
    switch $0 {
    case .targetItem(let name, _), .byNameItem(let name, _): name
    default: nil
    }
  }
}

@MainActor func seesRenamedModule(_ name: String) -> Bool {
  linkedLast.contains(name)
    || package.targets.filter { $0.name == name }.flatMap(dependencies).contains(where: seesRenamedModule)
}

for target in package.targets.filter({ seesRenamedModule($0.name) }) {
  let aliases = linkedLast.flatMap { ["-module-alias", "\($0)=\(realName($0))"] }
  target.swiftSettings = (target.swiftSettings ?? []) + [.unsafeFlags(aliases)]
  target.dependencies = dependencies(of: target).map { .target(name: realName($0)) }
  target.name = realName(target.name)
}
