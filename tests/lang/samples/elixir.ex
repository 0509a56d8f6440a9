defmodule Shop.Cart do
  @doc """
  It's "documented".
  """
  def empty?(cart) do
    IO.puts("has #{size(cart)}" <> ~s(a "b") <> <<?#>>) # done
  end
end
