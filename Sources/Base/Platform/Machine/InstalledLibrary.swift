import FlipbookCore

/// A system library that is loaded only when it is needed, since linking it would slow every start.
package struct InstalledLibrary: Sendable {
  package static let jpeg: Self = Self(purpose: "JPEG images", file: "libturbojpeg.so.0", source: "libturbojpeg0")
  package static let webP: Self = Self(purpose: "WebP images", file: "libwebp.so.7", source: "libwebp7")
  package static let svg: Self = Self(purpose: "SVG images", file: "librsvg-2.so.2", source: "librsvg2-2")
  package static let color: Self = Self(purpose: "colour profiles", file: "liblcms2.so.2", source: "liblcms2-2")
  package static let json: Self = Self(purpose: "JSON, clips and sound", file: "libyajl.so.2", source: "libyajl2")
  package static let http: Self = Self(purpose: "the preview", file: "libmicrohttpd.so.12", source: "libmicrohttpd12")
  /// Not among `all`, since everything can be drawn without it.
  package static let egl: Self = Self(purpose: "the GPU", file: "libEGL.so.1", source: "libegl1")
  package static let all: [Self] = [jpeg, webP, svg, color, json, http]

  package let purpose: String
  let file: String
  /// The Debian package that holds it.
  let source: String
}
