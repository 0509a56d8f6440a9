/* a /* nested */ one */
data class User(val name: String) {
    fun greet(other: User): String {
        val path = """C:\$name\"""
        return "Hi ${other.find("x")} and $name"
    }
}
fun <T> List<T>.second(): T =
    this[1]
