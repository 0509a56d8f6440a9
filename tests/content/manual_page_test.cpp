#include "content/manual_page.h"

#include <gtest/gtest.h>

#include "reading.h"

namespace descry::test {
namespace {

constexpr std::string_view man_page = R"(.\" A comment
.de Xx
hidden
..
.if t \{\
hidden
.\}
.TH BREW 1 2024
.SH NAME
brew \- make \fBtea\fP \(em or caf\[u00E9] \" hidden
.SH
OPTIONS
.TP
.BR \-s ", " \-\-sugar
Adds "one"
lump.
.PP
.nf
a  \e  b
.fi
)";

TEST(ManualPage, ManReadsAsText) {
  EXPECT_EQ(content::manual_page_text(man_page), R"(BREW(1)

NAME
    brew - make tea — or café

OPTIONS

    -s, --sugar
        Adds "one" lump.

    a  \  b
)");
}

TEST(ManualPage, MdocReadsAsText) {
  EXPECT_EQ(content::manual_page_text(R"(.Dd May 1, 2024
.Dt BREW 1
.Os
.Sh NAME
.Nm brew
.Nd make tea
.Sh SYNOPSIS
.Nm
.Op Fl s Ar lumps
.Ar
.Bl -tag -width Ds
.It Fl Fl milk Ns = Ns Ar kind
As in
.Xr pour 1 ,
by
.Fn stir "int turns" cup .
.El
)"),
            R"(BREW(1)

NAME
    brew — make tea

SYNOPSIS
    brew [-s lumps] file ...

    --milk=kind
        As in pour(1), by stir(int turns, cup).
)");
}

TEST(ManualPage, IsIndexedAsItsSource) {
  const Reading reading = read("brew.1", man_page);
  EXPECT_EQ(reading.text, man_page);
  EXPECT_EQ(reading.format.form, ContentForm::text);
}

}  // namespace
}  // namespace descry::test
