<p>It's a page</p>
<?php
#[Route]
class Cart {
  public function total(int $rate, $name = 'x') {
    $text = <<<EOT
      for $name and {$this->items["a"]}
      EOT;
    return "it's $rate"; # done
  }
}
?>
don't
