object Shop {
  val symbol = 'name
  def price(item: String): String = {
    val quote = '"' /* a /* b */ c */
    s"$item costs ${cost(item)}" + "not $code"
  }
}
trait Priced:
  def cost: Int
