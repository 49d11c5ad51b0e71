#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <freetype/freetype.h>
#include <pango/pangoft2.h>
#include <hb.h>
