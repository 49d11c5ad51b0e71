#include <cairo/cairo.h>
#include <gif_lib.h>
#include <lcms2.h>
#include <libheif/heif.h>
#include <tiffio.h>
#include <turbojpeg.h>
#include <webp/decode.h>

// The libraries are loaded at run time, so their functions are called through pointers of these types.
typedef __typeof__(&tjInitDecompress) JPEGCreate;
typedef __typeof__(&tjDecompressHeader3) JPEGReadHeader;
typedef __typeof__(&tjDecompress2) JPEGDecode;
typedef __typeof__(&tjGetErrorStr2) JPEGGetError;
typedef __typeof__(&tjDestroy) JPEGDestroy;

typedef __typeof__(&WebPGetInfo) WebPReadHeader;
typedef __typeof__(&WebPDecodeRGBAInto) WebPDecodeInto;

typedef __typeof__(&DGifOpen) GIFOpen;
typedef __typeof__(&DGifCloseFile) GIFClose;
typedef __typeof__(&DGifGetRecordType) GIFGetRecordType;
typedef __typeof__(&DGifGetImageDesc) GIFGetImage;
typedef __typeof__(&DGifGetLine) GIFGetLine;
typedef __typeof__(&DGifGetExtension) GIFGetExtension;
typedef __typeof__(&DGifGetExtensionNext) GIFGetNextBlock;

typedef __typeof__(&heif_context_alloc) HEIFCreate;
typedef __typeof__(&heif_context_free) HEIFDestroy;
typedef __typeof__(&heif_context_read_from_memory) HEIFRead;
typedef __typeof__(&heif_context_get_primary_image_handle) HEIFGetPrimary;
typedef __typeof__(&heif_image_handle_release) HEIFReleaseHandle;
typedef __typeof__(&heif_image_handle_get_width) HEIFGetNumber;
typedef __typeof__(&heif_image_handle_get_raw_color_profile_size) HEIFGetProfileSize;
typedef __typeof__(&heif_image_handle_get_raw_color_profile) HEIFGetProfile;
typedef __typeof__(&heif_decode_image) HEIFDecode;
typedef __typeof__(&heif_image_release) HEIFReleaseImage;
typedef __typeof__(&heif_image_get_width) HEIFGetSide;
typedef __typeof__(&heif_image_get_plane_readonly) HEIFGetPlane;
typedef __typeof__(&heif_image_handle_get_nclx_color_profile) HEIFGetCodes;
typedef __typeof__(&heif_nclx_color_profile_free) HEIFFreeCodes;

typedef __typeof__(&TIFFClientOpen) TIFFOpenClient;
typedef __typeof__(&TIFFClose) TIFFCloseFile;
typedef __typeof__(&TIFFSetErrorHandler) TIFFSetHandler;
typedef __typeof__(&TIFFReadRGBAImageOriented) TIFFReadPixels;

// Swift cannot call a function with a variable list of arguments.
static inline int TIFFGetTag(void *get, TIFF *file, uint32_t tag, void *first, void *second) {
  return ((__typeof__(&TIFFGetField))get)(file, tag, first, second);
}
static inline int TIFFSetTag(void *set, TIFF *file, uint32_t tag, int first, const void *second) {
  return ((__typeof__(&TIFFSetField))set)(file, tag, first, second);
}

typedef __typeof__(&cmsOpenProfileFromMem) ColorOpenProfile;
typedef __typeof__(&cmsCreate_sRGBProfile) ColorCreateSRGB;
typedef __typeof__(&cmsCloseProfile) ColorCloseProfile;
typedef __typeof__(&cmsCreateTransform) ColorCreateTransform;
typedef __typeof__(&cmsDoTransform) ColorApplyTransform;
typedef __typeof__(&cmsDeleteTransform) ColorDeleteTransform;

// Swift cannot read these macros. All have four bytes a pixel.
static const cmsUInt32Number ColorLayoutRGBA = TYPE_RGBA_8;
static const cmsUInt32Number ColorLayoutGrey = TYPE_GRAY_8 | EXTRA_SH(3);
static const cmsUInt32Number ColorLayoutInvertedCMYK = TYPE_CMYK_8_REV;

typedef __typeof__(&cairo_image_surface_create_for_data) CairoCreateSurface;
typedef __typeof__(&cairo_surface_destroy) CairoDestroySurface;
typedef __typeof__(&cairo_create) CairoCreate;
typedef __typeof__(&cairo_destroy) CairoDestroy;
typedef __typeof__(&cairo_translate) CairoTranslate;
typedef __typeof__(&cairo_scale) CairoScale;
typedef __typeof__(&cairo_transform) CairoTransform;
typedef __typeof__(&cairo_move_to) CairoAddPoint;
typedef __typeof__(&cairo_curve_to) CairoAddCurve;
typedef __typeof__(&cairo_set_source_rgba) CairoSetColor;
typedef __typeof__(&cairo_set_source) CairoSetSource;
typedef __typeof__(&cairo_set_operator) CairoSetOperator;
typedef __typeof__(&cairo_set_antialias) CairoSetAntialias;
typedef __typeof__(&cairo_pattern_create_linear) CairoCreateLinear;
typedef __typeof__(&cairo_pattern_create_radial) CairoCreateRadial;
typedef __typeof__(&cairo_pattern_add_color_stop_rgba) CairoAddStop;
typedef __typeof__(&cairo_pattern_set_extend) CairoSetExtend;
typedef __typeof__(&cairo_pattern_destroy) CairoDestroyPattern;

// librsvg's header needs those of a whole desktop, so the little that is used of its stable interface is declared here.
typedef struct { double x, y, width, height; } SVGRectangle;
typedef void *(*SVGOpen)(int flags);
typedef int (*SVGWrite)(void *handle, const char *bytes, size_t count, void *error);
typedef int (*SVGClose)(void *handle, void *error);
typedef int (*SVGRender)(void *handle, cairo_t *context, const SVGRectangle *viewport, void *error);

// libxml2's headers bring in ICU's, which clash with Swift's own copy, so its reader is declared here too.
typedef void *(*XMLOpen)(const void *bytes, int count, const char *url, const char *encoding, int options);
typedef void (*XMLClose)(void *reader);
typedef int (*XMLStep)(void *reader);
typedef const unsigned char *(*XMLGetText)(void *reader);
typedef void *(*XMLGetNode)(void *reader);
typedef long (*XMLGetLine)(void *node);

// The few functions of GEOS's stable C interface that are used.
struct GEOSShape;
typedef struct GEOSContext *(*GEOSStart)(void);
typedef void (*GEOSFinish)(struct GEOSContext *context);
typedef void (*GEOSRelease)(struct GEOSContext *context, void *bytes);
typedef void (*GEOSDestroy)(struct GEOSContext *context, struct GEOSShape *shape);
typedef struct GEOSShape *(*GEOSRead)(struct GEOSContext *context, const unsigned char *bytes, size_t count);
typedef unsigned char *(*GEOSWrite)(struct GEOSContext *context, struct GEOSShape *shape, size_t *count);
typedef struct GEOSShape *(*GEOSChange)(struct GEOSContext *context, struct GEOSShape *shape);
typedef struct GEOSShape *(*GEOSCombine)(struct GEOSContext *context, struct GEOSShape *first, struct GEOSShape *second);
typedef struct GEOSShape *(*GEOSBuffer)(struct GEOSContext *context, struct GEOSShape *shape, double width, int steps,
                                        int cap, int join, double miterLimit);
