variable "region" {}
resource "bucket" "logs" {
  policy = <<-END
    it's ${var.region}
  END
  // done
}
