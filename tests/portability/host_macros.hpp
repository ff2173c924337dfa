// Macros that engines and system headers define. Some real ones expand to nothing, which can change a program
// silently; these expand to something that cannot compile. On Windows the real windows.h comes first.
#pragma once

// windows.h
#undef small // MinGW's leaves it out
#define small @
#define min(...) @
#define max(...) @
#ifndef _WIN32
#define near @
#define far @
#define NEAR @
#define FAR @
#define interface @
#define OPAQUE @
#define TRANSPARENT @
#define ERROR @
#define RGB(...) @
#endif

// X11
#define None @
#define Status @
#define Success @
#define Always @
#define Above @
#define Below @
#define Convex @

// raylib
#define PI @
#define WHITE @
#define BLACK @
#define GRAY @
#define RED @
#define GREEN @
#define BLUE @
#define YELLOW @
#define BLANK @

// Unreal
#define check(...) @
#define verify(...) @
#define ensure(...) @

// Qt
#define slots @
#define signals @
#define emit @
