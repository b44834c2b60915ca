apiVersion: v1
kind: Service
metadata:
  name: hmn
spec:
  selector:
    app.kubernetes.io/name: hmn
  ports:
    - name: http
      port: 8000
      targetPort: http
