extension VideoFormat {
  package static var fileExtensions: [String] { all.map(\.fileExtension) }
}
