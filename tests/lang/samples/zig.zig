const Point = struct {
    x: i32,
    pub fn norm(self: Point, scale: i32) i32 {
        const text =
            \\ "raw // text
        ;
        return '"'; // a quote
    }
};
