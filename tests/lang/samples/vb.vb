Public Class Cart
    REM it's a remark
    Public Function Total(ByVal rate As Integer) As String
        Dim remainder As Integer
        Return "say ""it's"" \" ' done
    End Function
End Class
