<# it's a
   block #>
function Get-Total($Rate) {
  $text = @"
say "hi" to $Rate
"@
  Write-Host "a `" $(Get-Date)" 'it''s' # done
}
