apiVersion: apps/v1
kind: Deployment
metadata:
  name: hmn
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels:
      app.kubernetes.io/name: hmn
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hmn
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # A Service called hmn would otherwise set HMN_PORT to a tcp:// address.
      enableServiceLinks: false
      # Longer than HMN_SHUTDOWN_DELAY plus HMN_SHUTDOWN_TIMEOUT.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: hmn
      containers:
        - name: hmn
          # kustomization.yaml sets the registry and the tag.
          image: hmn
          imagePullPolicy: IfNotPresent
          env:
            # Requests still arrive for a moment after a pod leaves the Service.
            - name: HMN_SHUTDOWN_DELAY
              value: "5"
          envFrom:
            # Any HMN_* setting, such as HMN_API_KEYS.
            - secretRef:
                name: hmn
                optional: true
          ports:
            - name: http
              containerPort: 8000
          resources:
            requests:
              cpu: "1"
              memory: 512Mi
            limits:
              cpu: "2"
              memory: 1536Mi
          startupProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: scratch
              mountPath: /tmp
      volumes:
        # Uploads in progress.
        - name: scratch
          emptyDir:
            sizeLimit: 5Gi
