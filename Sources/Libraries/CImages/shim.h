#include <cairo/cairo.h>
#include <lcms2.h>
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
typedef __typeof__(&cairo_surface_set_device_scale) CairoScaleSurface;
typedef __typeof__(&cairo_create) CairoCreate;
typedef __typeof__(&cairo_destroy) CairoDestroy;
typedef __typeof__(&cairo_translate) CairoTranslate;
typedef __typeof__(&cairo_scale) CairoScale;

// librsvg's header needs those of a whole desktop, so the little that is used of its stable interface is declared here.
typedef struct { double x, y, width, height; } SVGRectangle;
typedef struct { double length; int unit; } SVGLength;
typedef void *(*SVGOpen)(const unsigned char *bytes, size_t count, void *error);
typedef void (*SVGSetDPI)(void *handle, double dpi);
typedef int (*SVGGetSize)(void *handle, double *width, double *height);
typedef void (*SVGGetDimensions)(void *handle, int *hasWidth, SVGLength *width, int *hasHeight, SVGLength *height,
                                 int *hasViewBox, SVGRectangle *viewBox);
typedef int (*SVGRender)(void *handle, cairo_t *context, const SVGRectangle *viewport, void *error);
