namespace Demo {
  class Report {
    public Color Color { get; set; }
    string Path = @"C:\dir\""x""";
    public string Show(int width, string name = "a,b") {
      var line = $"{{{name,5}}} {width:#,0} {Find("k")}"; // format
      return """raw "text" \""";
    }
  }
}
