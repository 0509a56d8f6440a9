from shop.goods import Book, stock as shelf


def total():
    label = "🖊 é"; return shelf()[label].price(discount=1)


def single():
    return [book.price() for book in [Book()]]
