program Shop;
{ it's a comment } (* another *)
function TCart.Total(Rate: Integer): string;
var
  Text: string;
begin
  Text := 'it''s { here }\'; // done
end;
