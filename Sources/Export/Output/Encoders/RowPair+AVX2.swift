#if arch(x86_64) && !PORTABLE
  import _Builtin_intrinsics.intel

  /// The twins, for a whole span, of the portable functions.
  extension RowPair {
    @inline(__always) func isGentleSlope(spanAt x: Int) -> Bool {
      let first = _mm256_set1_epi32(Int32(bitPattern: upper[x]))
      var distances = __m256i.zero
      for eighth in 0..<4 {
        let above = load(upper + x + 8 &* eighth)
        let below = load(lower + x + 8 &* eighth)
        distances |= _mm256_subs_epu8(above, first) | _mm256_subs_epu8(first, above)
        distances |= _mm256_subs_epu8(below, first) | _mm256_subs_epu8(first, below)
      }
      return _mm256_testz_si256(distances, distances) == 0 && _mm256_testz_si256(distances, _mm256_set1_epi8(-16)) != 0
    }

    @inline(__always) func convertSpan(at x: Int, offsets: UnsafePointer<Int32>) {
      @inline(__always) func lumas(_ row: UnsafePointer<UInt32>, offsets: UnsafePointer<Int32>) -> __m256i {
        @inline(__always) func luma(_ i: Int) -> __m256i {
          _mm256_srai_epi32(Colors(row + i).weighted(Self.lumaWeights, plus: load(offsets + i)), 15)
        }
        return _mm256_add_epi8(narrow(luma(0), luma(8), luma(16), luma(24)), _mm256_set1_epi8(16))
      }
      @inline(__always) func chroma(_ i: Int) -> (blue: __m256i, red: __m256i) {
        let above = upper + x + 2 &* i
        let below = lower + x + 2 &* i
        let sums = Colors(pairsOf: Colors(above) + Colors(below), Colors(above + 8) + Colors(below + 8))
        let middle = _mm256_slli_epi32(
          _mm256_add_epi32(load(offsets + 2 * Self.span + i), _mm256_set1_epi32(128 << 15)), 2)
        return (
          _mm256_srai_epi32(sums.weighted(Self.blueWeights, plus: middle), 17),
          _mm256_srai_epi32(sums.weighted(Self.redWeights, plus: middle), 17)
        )
      }
      let left = chroma(0)
      let right = chroma(8)
      let chromas = narrow(left.blue, right.blue, left.red, right.red)
      let above = lumas(upper + x, offsets: offsets)
      let below = lumas(lower + x, offsets: offsets + Self.span)
      UnsafeMutableRawPointer(upperLuma + x).storeBytes(of: above, as: __m256i.self)
      UnsafeMutableRawPointer(lowerLuma + x).storeBytes(of: below, as: __m256i.self)
      UnsafeMutableRawPointer(blue + x / 2).storeBytes(of: chromas.lowHalf, as: __m128i.self)
      UnsafeMutableRawPointer(red + x / 2).storeBytes(of: chromas.highHalf, as: __m128i.self)
    }
  }

  /// Eight colours, each as two pairs of 16-bit channels.
  private struct Colors {
    var redAndBlue: __m256i
    var greenAndAlpha: __m256i

    @inline(__always) init(_ pixels: UnsafePointer<UInt32>) {
      redAndBlue = load(pixels) & _mm256_set1_epi16(255)
      greenAndAlpha = _mm256_srli_epi16(load(pixels), 8)
    }

    /// The sums of neighbours.
    @inline(__always) init(pairsOf a: Colors, _ b: Colors) {
      let order = _mm256_setr_epi32(0, 1, 4, 5, 2, 3, 6, 7)
      redAndBlue = _mm256_permutevar8x32_epi32(_mm256_hadd_epi32(a.redAndBlue, b.redAndBlue), order)
      greenAndAlpha = _mm256_permutevar8x32_epi32(_mm256_hadd_epi32(a.greenAndAlpha, b.greenAndAlpha), order)
    }

    @inline(__always) static func + (a: Colors, b: Colors) -> Colors {
      var sum = a
      sum.redAndBlue = _mm256_add_epi16(a.redAndBlue, b.redAndBlue)
      sum.greenAndAlpha = _mm256_add_epi16(a.greenAndAlpha, b.greenAndAlpha)
      return sum
    }

    @inline(__always) func weighted(_ weights: SIMD3<Int32>, plus offsets: __m256i) -> __m256i {
      let outer = _mm256_madd_epi16(redAndBlue, _mm256_set1_epi32(weights.z &<< 16 | weights.x & 0xFFFF))
      let green = _mm256_madd_epi16(greenAndAlpha, _mm256_set1_epi32(weights.y & 0xFFFF))
      return _mm256_add_epi32(_mm256_add_epi32(outer, green), offsets)
    }
  }

  @inline(__always) private func load(_ address: UnsafeRawPointer) -> __m256i {
    address.loadUnaligned(as: __m256i.self)
  }

  /// Thirty-two numbers as bytes, in order.
  @inline(__always) private func narrow(_ a: __m256i, _ b: __m256i, _ c: __m256i, _ d: __m256i) -> __m256i {
    let bytes = _mm256_packus_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d))
    return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
  }
#endif
