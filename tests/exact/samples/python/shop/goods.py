class Book:
    def price(self, discount=0):
        return 10 - discount


class Pen:
    def price(self, discount=0):
        return 2 - discount


def stock():
    return {"pen": Pen(), "spare": Pen()}
