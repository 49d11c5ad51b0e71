import FlipbookCore

/// A system library that is loaded only when it is needed, since linking it would slow every start.
package struct InstalledLibrary: Sendable {
  package static let jpeg: Self = Self("JPEG images", files: ["libturbojpeg.so.0"], in: "libturbojpeg0")
  package static let webP: Self = Self("WebP images", files: ["libwebp.so.7"], in: "libwebp7")
  package static let gif: Self = Self("GIF images", files: ["libgif.so.7"], in: "libgif7")
  package static let xml: Self = Self("SVG images", files: ["libxml2.so.2", "libxml2.so.16"], in: "libxml2")
  package static let heif: Self = Self("HEIC and AVIF images", files: ["libheif.so.1"], in: "libheif1")
  package static let tiff: Self = Self("TIFF images", files: ["libtiff.so.6", "libtiff.so.5"], in: "libtiff6")
  package static let svg: Self = Self("the rarer SVG filters", files: ["librsvg-2.so.2"], in: "librsvg2-2")
  package static let geometry: Self = Self("Lottie's merged paths", files: ["libgeos_c.so.1"], in: "libgeos-c1v5")
  package static let cairo: Self = Self("COLRv1 fonts", files: ["libcairo.so.2"], in: "libcairo2")
  package static let color: Self = Self("colour profiles", files: ["liblcms2.so.2"], in: "liblcms2-2")
  package static let json: Self = Self("JSON, clips and sound", files: ["libyajl.so.2"], in: "libyajl2")
  package static let zip: Self = Self("workbooks and .lottie", files: ["libzip.so.4", "libzip.so.5"], in: "libzip4")
  package static let entities: Self = Self("entities in subtitles", files: ["libmd4c-html.so.0"], in: "libmd4c-html0")
  package static let http: Self = Self("the preview", files: ["libmicrohttpd.so.12"], in: "libmicrohttpd12")
  package static let markdown: Self = Self("Markdown", files: ["libmd4c.so.0"], in: "libmd4c0")
  package static let scripts: Self = Self(
    "code and equations", files: ["libjavascriptcoregtk-4.1.so.0", "libjavascriptcoregtk-6.0.so.1"],
    in: "libjavascriptcoregtk-4.1-0")
  package static let soundFiles: Self = Self("short sounds", files: ["libsndfile.so.1"], in: "libsndfile1")
  package static let resampler: Self = Self("resampling short sounds", files: ["libsoxr.so.0"], in: "libsoxr0")
  package static let loudness: Self = Self("loudness", files: ["libebur128.so.1"], in: "libebur128-1")
  package static let fft: Self = Self(
    "spectra and beats", files: ["libkissfft-float.so.131"], in: "libkissfft-float131")
  /// Not among `all`, since everything can be drawn without it.
  package static let egl: Self = Self("the GPU", files: ["libEGL.so.1"], in: "libegl1")
  package static let all: [Self] = [
    jpeg, webP, gif, heif, tiff, svg, xml, cairo, color, json, zip, entities, http, markdown, scripts, soundFiles,
    resampler, loudness, fft, geometry,
  ]

  package let purpose: String
  /// The names that its releases have, of which any serves.
  let files: [String]
  /// The Debian package that holds it.
  let source: String

  package init(_ purpose: String, files: [String], in source: String) {
    self.purpose = purpose
    self.files = files
    self.source = source
  }
}
