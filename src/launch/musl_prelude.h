// The two names of glibc's that libstdc++'s strings and containers mention.
#pragma once

#define __GLIBC_PREREQ(major, minor) 0
#define __locale_t locale_t
