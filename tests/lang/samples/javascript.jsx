const pattern = /["'/]\/+/g, half = total / 2 / count;
function render(user, { wide }) {
  const text = `Hi ${user.map((u) => `<${u}>`)}
bye`;
  return <a href="x">Don't see http://example.org</a>; // link
}
class View {
  async draw(canvas) {
    if (canvas) {
      return'done';
    }
  }
}
const twice = (n) => n * 2;
const cost = `$${price}`;
